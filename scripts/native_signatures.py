"""The signatures of functions that MindSpore implements in C++. Runs under the release, so on Python 3.9 too.

A call that fits no overload is answered with the names and types of all of them, and the docstring has the defaults.
A function without overloads lists nothing, so its docstring is believed only as far as more calls confirm it.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from typing import Any

UNKNOWN = "?"
_JUNK = object()


def native_signatures(function: Callable[..., Any], doc: str | None) -> list[list[dict]] | None:
    documented = _documented(doc or "")
    refusal = _refusal(function, *[_JUNK] * 40, no_such_keyword=_JUNK)
    if listed := re.findall(r'^"[\w.]+\((.*)\)"$', refusal, re.MULTILINE):
        found = _merged([_with_defaults(_listed(text), documented) for text in listed])
    else:
        found = [signature for signature in documented if _is_confirmed(function, signature, refusal)][:1]
    return [*found, *filter(None, (_by_keyword(function, signature) for signature in found))] or None


def _by_keyword(function: Callable[..., Any], signature: list[dict]) -> list[dict] | None:
    """C++ also takes `*shape` as `shape=(2, 3)`, except in overloads that it hands back to Python."""
    starred = {each["name"]: (2,) for each in signature if each["kind"] == "more_positional"}
    if not starred or "unexpected keyword argument" in _refusal(function, **starred):
        return None
    return [{**each, "kind": "keyword"} if each["name"] in starred else each for each in signature]


def _refusal(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> str:
    try:
        function(*args, **kwargs)
    except Exception as error:
        return str(error)
    return ""


def _documented(doc: str) -> list[list[dict]]:
    heads = [doc.strip().partition("\n")[0], *re.findall(r"\.\. (?:method|function):: (.*)", doc)]
    found = (re.fullmatch(r"[\w.]+\((.*)\)", head.partition("->")[0].strip()) for head in heads)
    return [signature for match in found if match and (signature := _parsed(match[1])) is not None]


def _parsed(text: str) -> list[dict] | None:
    try:
        arguments = ast.parse("def f({}): pass".format(re.sub(r"(\*\w+), \*,", r"\1,", text))).body[0].args
    except SyntaxError:
        return None
    defaults = [None] * (len(arguments.args) - len(arguments.defaults)) + arguments.defaults
    return [
        *(_parameter(each, "either", default) for each, default in zip(arguments.args, defaults)),  # noqa: B905
        *([_parameter(arguments.vararg, "more_positional", None)] if arguments.vararg else []),
        *(_parameter(each, "keyword", default) for each, default in zip(arguments.kwonlyargs, arguments.kw_defaults)),  # noqa: B905
    ]


def _parameter(argument: ast.arg, kind: str, default: ast.expr | None) -> dict:
    parameter = {"name": argument.arg, "kind": kind}
    if default:
        try:
            parameter["default"] = repr(ast.literal_eval(default))
        except ValueError:
            parameter["default"] = UNKNOWN
    return parameter


def _listed(text: str) -> list[dict]:
    """From `dim=<int,None>, *, dtype=<mstype>`."""
    parameters, kind = [], "either"
    for star, name, types in re.findall(r"(\*)|(\w+)=<([^>]*)>", text):
        if star:
            kind = "keyword"
        else:
            parameters.append({"name": name, "kind": kind, "types": sorted(set(re.findall(r"\w+", types.lower())))})
    return parameters


def _with_defaults(listed: list[dict], documented: list[list[dict]]) -> list[dict]:
    """An overload that no docstring describes may have a default anywhere."""
    names = [parameter["name"] for parameter in listed]
    for signature in sorted(documented, key=len):
        described = {parameter["name"]: parameter for parameter in signature}
        if list(described)[: len(names)] == names:
            return [_described(parameter, described[parameter["name"]]) for parameter in listed]
    return [{**parameter, "default": UNKNOWN} for parameter in listed]


def _described(listed: dict, documented: dict) -> dict:
    return {**documented, **listed, **({"kind": "more_positional"} if documented["kind"] == "more_positional" else {})}


def _merged(overloads: list[list[dict]]) -> list[list[dict]]:
    """Overloads that differ only in types are one. They are sorted, since some releases list them in any order."""
    merged: dict[tuple, list[dict]] = {}
    for overload in overloads:
        key = tuple((each["name"], each["kind"], each.get("default", "")) for each in overload)
        for known, parameter in zip(merged.setdefault(key, overload), overload):  # noqa: B905
            known["types"] = sorted({*known["types"], *parameter["types"]})
    return [merged[key] for key in sorted(merged)]


def _is_confirmed(function: Callable[..., Any], signature: list[dict], refusal: str) -> bool:
    """Whether the release agrees on the number of positional parameters, and on the name of the first."""
    if signature and signature[0]["kind"] == "more_positional":
        return f"argument '{signature[0]['name']}' (position 1)" in refusal
    if f"takes {sum(each['kind'] == 'either' for each in signature)} positional argument" not in refusal:
        return False
    if not signature:
        return True
    first = signature[0]["name"]
    if "default" in signature[0]:
        return f"argument '{first}'" in _refusal(function, **{first: _JUNK})
    return f"required positional argument: {first}." in _refusal(function)
