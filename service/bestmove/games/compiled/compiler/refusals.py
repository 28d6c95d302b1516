"""Says where code cannot be compiled, and what to write instead."""

import linecache
import re
from pathlib import PurePath
from typing import NamedTuple

from bestmove.errors import InvalidRequestError

_PLAIN = "Write it with numbers, tuples, lists, arrays and loops"
_ADVICE = {
    r"YIELD_FROM|\bSEND\b": "Write `for item in items: yield item` in place of `yield from`",
    r"STORE_GLOBAL": "A method may not change a global. Keep what changes in the state",
    r"IMPORT_NAME": "Import at the top of the module",
    r"UNPACK_EX": "Write indices and slices in place of a starred target",
    r"MATCH_[A-Z]+": "Write `if` and `elif` in place of this pattern",
    r"format spec|FORMAT_WITH_SPEC": "Make text only in write_move and write_position",
    r"cell variable|nonlocal": "Move the inner function out of the method, and pass what it needs",
    r"runaway recursion|recursive.*generator": (
        "A recursive function needs a `return` with no recursive call, and may not `yield`"
    ),
    r"Cannot unify (.*) and (.*) for '([A-Za-z_]\w*)[^']*'": (
        "`{2}` is {0} in one place and {1} in another. Keep one type in each variable"
    ),
    r"Cannot unify (.*) and (.*) for": "This mixes {0} and {1}. Keep to one type",
    r"Can't unify return type from the following types: (.*)": (
        "It returns different types: {0}. Return one type, or None"
    ),
    r"imprecise type|Cannot infer the type|Undecided type": (
        "Nothing shows what this empty list or dict holds. Write `[0] * 0` for one of numbers"
    ),
    r"Unknown attribute '(\w+)' of type (.*)": "{1} has no `{0}` here. " + _PLAIN,
    r">>> getitem\((?!UniTuple)[A-Z]\w*\(.*, int64\)": (
        "Only a constant can index a tuple of different types. Give its items one type"
    ),
    r">>> (?:and_|or_|sub|xor)\((?=.*list)(?=.*set)": "Write `set()` around a constant set",
    r">>> contains\(.* generator": "Write `list()` around the generator",
    r">>> getitem\(array.*, list": "Give each index, as in `board[cell[0], cell[1]]`",
    r">>> setitem\(\w*Tuple": "A tuple cannot change. Change a list() of it",
    r"No implementation of function.*?\s+>>> (.*)": "There is no {0} here. " + _PLAIN,
    r"Invalid use of (\S+).* with (?:parameters|argument\(s\) of type\(s\):) (.*)": (
        "{0} cannot take {1} here. " + _PLAIN
    ),
}


class Place(NamedTuple):
    function: str
    file: str
    line: int


def refusal(place: Place, advice: str) -> InvalidRequestError:
    source = linecache.getline(place.file, place.line).strip()
    return InvalidRequestError(
        f"{place.function}() cannot be compiled, at line {place.line} of "
        f"{PurePath(place.file).name}{f': `{source}`' if source else ''}. {advice}.",
        "game",
    )


def advice_on(message: str) -> str:
    """For one of Numba's errors."""
    message = re.sub(r"\x1b\[\d*m", "", message)
    for pattern, advice in _ADVICE.items():
        if found := re.search(pattern, message):
            return advice.format(*(_in_plain_words(group or "") for group in found.groups()))
    return _PLAIN


def _in_plain_words(text: str) -> str:
    text = re.sub(r"Literal\[(\w+)\]\([^()]*\)", r"\1", text)
    return re.sub(r"<iv=[^>]*>|reflected ", "", text).replace("unicode_type", "str")[:200]
