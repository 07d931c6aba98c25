"""`msgraphlint server`."""

from __future__ import annotations

import sys

import click


@click.command()
# Some clients add this flag on their own.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def server() -> None:
    """Run the language server on standard input and output."""
    from msgraphlint.server import serve

    sys.exit(serve())
