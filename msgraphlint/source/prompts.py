"""The `>>>` and `In [1]:` of a pasted session, which IPython removes from a cell."""

from __future__ import annotations

import re

from msgraphlint.source.lexing import COMMENT, STRING, split_lines

_INPUT = r"(?:\[nav\]|\[ins\])? ?In \[\d+\]: "
_SPACE = r"[^\S\r\n]*"
_MORE_INPUT = _SPACE + r"\.{3,}: ?"
_CLASSIC = _SPACE + r"(?:>>>|\.\.\.(?!\.*:))[ \t]?"
_FIRST_PROMPT = re.compile(rf"{STRING}|{COMMENT}|(?<![^\r\n]){_SPACE}(?:(?P<classic>>>>)|(?P<input>{_INPUT}))")


def without_prompts(cell: str) -> str:
    """Each line of the result is the end of the same line of the cell."""
    kinds = {token.lastgroup for token in _FIRST_PROMPT.finditer(cell)}
    is_classic = "classic" in kinds
    lines = split_lines(cell)
    filled = [line for line in lines if line.strip()]
    has_prompts = is_classic or "input" in kinds or any(re.match(_MORE_INPUT, line) for line in filled[:2])
    # Without the prompt between them, a lone CR and an LF would be one line end.
    if not has_prompts or any(line.endswith("\r") for line in lines):
        return cell
    indent = min((line[: len(line) - len(line.lstrip(" \t"))] for line in filled), key=len)
    prompt = re.compile(rf"(?:{indent})?(?:{_CLASSIC if is_classic else ''})?(?:{_INPUT}|{_MORE_INPUT})?")
    return "".join(prompt.sub("", line, count=1) for line in lines)


def prompts_for(code: str, pasted: str) -> list[str]:
    """What stands before each line of `code`, which edits have made of the pasted cell without its prompts."""
    from difflib import SequenceMatcher

    bare, lines = split_lines(without_prompts(pasted)), split_lines(code)
    # A last line that is only a prompt leaves no line.
    old = [line.removesuffix(rest) for line, rest in zip(split_lines(pasted), [*bare, ""], strict=False)]
    prompts: list[str] = []
    for change, first, last, new_first, new_last in SequenceMatcher(None, bare, lines).get_opcodes():
        added = [old[min(first, len(old) - 1)]] * (new_last - new_first)
        prompts += old[first:last] if change == "equal" else added
    return prompts + old[len(bare) :]


def with_prompts(code: str, pasted: str) -> str:
    """Edited code in the form of the pasted cell. It stays bare if the prompts would change what it means."""
    if code == without_prompts(pasted):
        return pasted
    pairs = zip(prompts_for(code, pasted), [*split_lines(code), ""], strict=False)
    prompted = "".join(prompt + line for prompt, line in pairs)
    return prompted if without_prompts(prompted) == code else code
