"""Rolls and plays as text, such as "31" and "bar/22* 13/9"."""

import re
from collections import Counter
from itertools import pairwise

from bestmove.errors import AmbiguousMoveError
from bestmove.examples.backgammon import rules
from bestmove.examples.backgammon.positions import roll_of
from bestmove.examples.backgammon.rules import BAR, OFF, Move, State

Path = list[int]
"""The points at which one man starts, touches down and ends."""

_NAMES = ["off", *map(str, range(1, BAR)), "bar"]
_POINTS = {"b": BAR, "25": BAR, "o": OFF, "0": OFF} | {name: n for n, name in enumerate(_NAMES)}
_PART = re.compile(r"(?P<path>\w+(?:(?:\*?[/-]|\*)\w+)+\*?)(?:\((?P<men>[1-4])\)(?P<hit>\*?))?")
_PASS = re.compile(r"\(?(?:pass|no (?:move|play)|(?:cannot|can.t) move)\)?\.?")
_ROLL = re.compile(r"(?<![^\s,;])(?:\d{1,4}[.)] ?)?([1-6]-?[1-6])(?::|(?![^\s,;]))")


def write_play(state: State, play: Move) -> str:
    """Each man's path from its start to its end, with the points between only where it hits."""
    paths: list[Path] = []
    for origin, target in rules.steps(play):
        if earlier := next((path for path in paths if path[-1] == origin), None):
            earlier[-1:] = [origin, target] if _has_blot(state, origin) else [target]
        else:
            paths.append([origin, target])
    paths.sort(key=lambda path: (-path[0], path[-1]))
    parts: list[str] = []
    reached: set[int] = set()
    for path, men in Counter(map(tuple, paths)).items():
        names = (_NAMES[at] + "*" * (_has_blot(state, at) and at not in reached) for at in path)
        parts.append("/".join(names) + (f"({men})" if men > 1 else ""))
        reached.update(path)
    return " ".join(parts) or "pass"


def read_roll(state: State, text: str) -> Move:
    if not re.fullmatch("[1-6][-, ]?[1-6]:?", text):
        raise ValueError('the dice come next, as in "31"')
    if roll_of(text) not in rules.rolls(state):
        raise ValueError("the opening roll cannot be a double")
    return roll_of(text)


def read_play(state: State, text: str) -> Move:
    """The legal play that moves the men as the text does. It hits on the way only if it must."""
    paths = _read_paths(state, text)
    mine = state.mine.tolist()
    for path in paths:
        for origin, target in pairwise(path):
            _check_leg(state, origin, target)
        mine[path[0]] -= 1
        mine[path[-1]] += 1
    named = {point for path in paths for point in path if _has_blot(state, point)}
    fitting = {
        play: hits
        for play in rules.plays(state)
        if rules.after(state, play).theirs.tolist() == mine
        and named <= (hits := {at for _, at in rules.steps(play) if _has_blot(state, at)})
    }
    chosen = [play for play, hits in fitting.items() if hits == named] or list(fitting)
    if not chosen:
        raise ValueError(f"it is not a whole, legal play of the roll {state.roll}")
    if len(chosen) > 1:
        raise AmbiguousMoveError(f"it may be {' or '.join(write_play(state, p) for p in chosen)}")
    return chosen[0]


def split_turns(text: str) -> list[str]:
    """Each roll starts a turn, and one with no play before the next roll is a pass."""
    first, *turns = _ROLL.split(_tidy(text))
    if not turns:
        # A list of plays to choose from. A comma may also stand between the parts of one.
        has_whole_plays = any(len(piece.split()) > 1 for piece in re.split("[,;\n]", first))
        pieces = re.split("[,;\n]" if has_whole_plays else "[;\n]", first)
        return [piece.strip(" ,") for piece in pieces if piece.strip(" ,")]
    first, *turns, last = (piece.strip(" ,;\n") for piece in (first, *turns))
    return [move for move in (first, *(move or "pass" for move in turns), last) if move]


def _tidy(text: str) -> str:
    lines = "\n".join(" ".join(line.split()) for line in text.lower().splitlines())
    return re.sub(r" ?/ ?", "/", re.sub(r" (?=\*|\([1-4]\))|[!?]", "", lines))


def _read_paths(state: State, text: str) -> list[Path]:
    if _PASS.fullmatch(_tidy(text)):
        return []
    paths: list[Path] = []
    for part in re.findall(r"[^\s,;]+", _tidy(text)) or [""]:
        found = _PART.fullmatch(part)
        stops = re.findall(r"(\w+)(\*?)", found["path"] + (found["hit"] or "")) if found else []
        if not found or any(name not in _POINTS for name, _ in stops):
            raise ValueError('a play comes next, as in "8/5 6/5", "bar/22*", "6/off(2)" or "pass"')
        for name, star in stops:
            if star and not _has_blot(state, _POINTS[name]):
                raise ValueError(f"there is no blot to hit on {name}")
        paths += [[_POINTS[name] for name, _ in stops]] * int(found["men"] or 1)
    return paths


def _check_leg(state: State, origin: int, target: int) -> None:
    high, low = divmod(state.roll, 10)
    distances = (high, 2 * high, 3 * high, 4 * high) if high == low else (high, low, high + low)
    if origin == OFF or target not in (max(origin - distance, OFF) for distance in distances):
        raise ValueError(f"no man goes from {_NAMES[origin]} to {_NAMES[target]} with {state.roll}")
    if target != OFF and state.theirs[BAR - target] > 1:
        raise ValueError(f"the point {target} is blocked")


def _has_blot(state: State, point: int) -> bool:
    return OFF < point < BAR and bool(state.theirs[BAR - point] == 1)
