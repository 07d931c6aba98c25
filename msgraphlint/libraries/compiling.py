"""What compiles its argument, and at which syntax level."""

from __future__ import annotations

from msgraphlint.domains.callees import Library
from msgraphlint.domains.objects import Arguments, Class, LibraryObject
from msgraphlint.domains.value import Value
from msgraphlint.libraries.classes import is_subclass

JIT = frozenset({"jit"})
STRICT = frozenset({"strict"})
LEVEL_VARIABLE = "MS_DEV_JIT_SYNTAX_LEVEL"
# These compile the function that they are given in either mode.
COMPILING_TRANSFORMS = ("vmap", "jacrev", "jacfwd")
_SCHEDULE = "mindspore.nn.learning_rate_schedule.LearningRateSchedule"
_FROM_SOURCE = ("ast", "PSJit")


def roles_from_jit(options: Arguments) -> frozenset[str]:
    """Bytecode and trace capture leave to Python what they cannot compile."""
    capture = options.keywords.get("capture_mode") or options.keywords.get("mode")
    if capture and capture.constant not in _FROM_SOURCE:
        return frozenset({"captured"})
    whole, config = options.keywords.get("fullgraph"), options.keywords.get("jit_config")
    return JIT | STRICT if (whole and whole.constant is True) or (config and is_strict_config(config)) else JIT


def is_strict_config(config: Value) -> bool:
    made = config.ref(LibraryObject)
    return made is not None and made.cls.last == "JitConfig" and selects_strict(made.arguments)


def selects_strict(options: Arguments) -> bool:
    """For the options of `set_context` or `JitConfig`."""
    level = options.keywords.get("jit_syntax_level")
    named = level.ref(Library) if level else None
    return level is not None and (level.constant in ("STRICT", 0) or (named is not None and named.last == "STRICT"))


def roles_of_cells(cls: Class) -> frozenset[str]:
    """What the class makes of `construct`. An optimizer compiles its schedule of learning rates in either mode."""
    roles = frozenset(role for ancestor in cls.lineage for role in ancestor.roles) & (JIT | STRICT)
    return roles | JIT if any(is_subclass(base, _SCHEDULE) for base in cls.library_bases) else roles
