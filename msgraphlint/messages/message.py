"""A sentence before it is put into a language."""

from __future__ import annotations

from dataclasses import dataclass

from msgraphlint.releases import Release


@dataclass(frozen=True)
class Line:
    """`file` is empty for a line in the finding's own file."""

    number: int
    file: str = ""


# A string is code or a name, never words of ours: those could not be translated.
Field = str | int | float | Line | tuple[Release, ...]


class Message:
    """An id is `table.key` in the catalogue. Write it as a literal, so that the tests can check it and its fields."""

    __slots__ = ("fields", "id")

    def __init__(self, id: str, /, **fields: Field) -> None:
        self.id = id
        self.fields = fields

    def on(self, releases: tuple[Release, ...]) -> Message:
        """A sentence of the tables `refused` and `differs`, with the releases on which it holds."""
        return Message(self.id, **self.fields, releases=releases)


# One sentence, or several in a row.
Text = Message | tuple[Message, ...]
