"""Positions as text: GNU Backgammon's Position IDs, and eXtreme Gammon's XGIDs."""

import base64
import re

import numpy as np

from bestmove.examples.backgammon import rules
from bestmove.examples.backgammon.rules import BAR, HOME, MEN, OFF, OPENING, UNROLLED, State

# A "+" that was not escaped in a URL arrives as a space.
_POSITION_ID = re.compile(
    r"(?i:position id:\s*|gnubgid[\s:=]+)?(?P<men>[A-Za-z0-9+/ ]{13}[AQgw])(?:==)?"
    r"(?::(?P<match>[A-Za-z0-9+/ ]{12})"
    r"|(?:[\s,]+(?P<side>[xoXO]))?(?:[\s,]+(?P<dice>[1-6][-, ]?[1-6]))?)"
)
_XGID = re.compile(
    r"(?i:xgid[=:]\s*)?(?P<men>[-a-o][-a-oA-O]{24}[-A-O]):\d+:-?[01]:(?P<turn>-?1)"
    r":(?:(?P<dice>[1-6]{2})|00|[DBR])(?::\d+)*"
)
_ADVICE = (
    "Give a Position ID of 14 characters, the side on roll, and the dice if they have been rolled: "
    '"4HPwATDgc/ABMA x 31". Or give an XGID. In a URL, write "+" as "%2B".'
)


def write_position(state: State) -> str:
    """An ID has a 1 for each man and a 0 after each point, with the side on roll second."""
    counts = [*state.theirs[1:].tolist(), *state.mine[1:].tolist()]
    bits = "".join("1" * count + "0" for count in counts)
    name = base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode().rstrip("=")
    if state.roll == OPENING:
        return name
    return f"{name} {'xo'[state.player]} {state.roll or ''}".rstrip()


def read_position(text: str) -> State:
    if found := _XGID.fullmatch(text.strip()):
        return _from_xgid(found)
    if found := _POSITION_ID.fullmatch(text.strip()):
        return _from_position_id(found)
    raise ValueError(_ADVICE)


def roll_of(dice: str | None) -> int:
    """The roll with these digits, in any order."""
    return int("".join(sorted(re.findall("[1-6]", dice or ""), reverse=True)) or UNROLLED)


def _from_position_id(found: re.Match[str]) -> State:
    bits = f"{_decode(found['men']):080b}"[::-1]
    counts = [len(ones) for ones in bits.split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise ValueError(f"The Position ID has too many men. {_ADVICE}")
    mine, theirs = counts[BAR : 2 * BAR], counts[:BAR]
    if found["match"]:
        match = _decode(found["match"])
        dice = f"{match >> 15 & 7}{match >> 18 & 7}"
        if not re.fullmatch("[1-6]{2}|00", dice):
            raise ValueError("The Match ID has dice that cannot be rolled.")
        return _checked(mine, theirs, 1 - (match >> 6 & 1), roll_of(dice))
    state = _checked(mine, theirs, int(found["side"] in ("o", "O")), roll_of(found["dice"]))
    is_start = mine == theirs == rules.start().mine[1:].tolist()
    return rules.start() if is_start and not (found["side"] or found["dice"]) else state


def _decode(text: str) -> int:
    return int.from_bytes(base64.b64decode(text.replace(" ", "+") + "=="), "little")


def _from_xgid(found: re.Match[str]) -> State:
    """Its letters count the men on x's points 0 to 25: capitals for x, and small ones for o."""
    x = [" ABCDEFGHIJKLMNO".index(mark) if mark.isupper() else 0 for mark in found["men"][1:]]
    o = [" abcdefghijklmno".index(mark) if mark.islower() else 0 for mark in found["men"][-2::-1]]
    roll = roll_of(found["dice"])
    return _checked(x, o, 0, roll) if found["turn"] == "1" else _checked(o, x, 1, roll)


def _checked(mine: list[int], theirs: list[int], player: int, roll: int) -> State:
    """Each list has a side's points 1 to 25. The rest of its men are off."""
    if max(sum(mine), sum(theirs)) > MEN:
        raise ValueError(f"A side has at most {MEN} men.")
    own, other = (np.array([MEN - sum(men), *men], np.int8) for men in (mine, theirs))
    if shared := rules.held(own, 1) & rules.held_against(other, 1):
        raise ValueError(f"Both sides have men on the mover's point {rules.highest(shared)}.")
    if own[OFF] == MEN:
        raise ValueError("The side on roll has no men left, so it cannot be on roll.")
    if all(men[BAR] and min(men[1 : HOME + 1]) >= 2 for men in (own, other)):
        raise ValueError("Both sides are on the bar against a closed board, so neither can move.")
    return State(own, other, player, UNROLLED if other[OFF] == MEN else roll)
