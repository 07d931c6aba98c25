"""The magics that IPython also takes without their `%`, as in `pip install x`."""

from __future__ import annotations

import re
from collections.abc import Iterable

# IPython's line magics and default aliases. A test compares them with those of a real shell.
_OF_IPYTHON = """
    alias alias_magic autoawait autocall automagic bookmark cat cd code_wrap colors conda config cp debug dhist dirs
    doctest_mode ed edit env gui hist history killbgscripts ldir lf lk ll load load_ext loadpy logoff logon logstart
    logstate logstop ls lsmagic lx macro magic mamba matplotlib micromamba mkdir mv notebook page pastebin pdb pdef pdoc
    pfile pinfo pinfo2 pip popd pprint precision prun psearch psource pushd pwd pycat pylab quickref recall rehashx
    reload_ext rep rerun reset reset_selective rm rmdir run save sc set_env sx system tb time timeit unalias unload_ext
    uv who who_ls whos xdel xmode
"""
_ON_WINDOWS = "copy ddir echo ren"
_OF_JUPYTER = "aimport autoreload autosave clear cls connect_info less man more qtconsole store"
_BUILT_IN = frozenset(f"{_OF_IPYTHON} {_ON_WINDOWS} {_OF_JUPYTER}".split())
# An extension usually brings a magic of its own name.
_DEFINITION = re.compile(r"^[ \t]*%?(?:load_ext|reload_ext|alias|alias_magic)[ \t]+(\w+)", re.MULTILINE)


def automagics_in(cells: Iterable[str]) -> frozenset[str]:
    """The names that work in a notebook of these cells."""
    return _BUILT_IN.union(*map(_DEFINITION.findall, cells))
