"""One node count a game, which changes only when the search or the game's knowledge does.

A new game, or a change that was meant to do that, rewrites the figures, and says so in its commit:

    uv run python tests/conformance/test_signature.py
"""

import json
from pathlib import Path

import pytest

from bestmove.crosscheck.subjects import ask_core
from bestmove.games.catalog import list_games

FIGURES = Path(__file__).with_name("signature.json")

# A position and a depth for the engine, then a position to solve.
USUAL_WORK = ({}, 4, {})
WORK = {
    "checkers": ({"moves": "11-15 23-19 8-11 22-17"}, 10, {"position": "B:WK29:BK15,K10,K22"}),
    "chess": (
        {"moves": "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"},
        8,
        {"position": "8/8/8/8/8/2K5/7R/k7 w - - 0 1"},
    ),
    "chess960": (
        {"options": {"start": 0}, "moves": "d4 d5 Nd3 Nd6"},
        6,
        {"position": "2rkr3/2p1p3/8/8/8/8/8/RK6 w Q - 0 1"},
    ),
    "connect4": ({"moves": "4453"}, 10, {"moves": "274552224131661"}),
    "kalah": ({}, 8, {"position": "2 1 0 3 5 / 1 2 2 1 7 x"}),
    "mnk": (
        {"moves": "h8 i9 h9 h10 g8 i8 i7 j9 g9 f10 g11 g10"},
        6,
        {"options": {"width": 4, "height": 4, "k": 4}},
    ),
    "nim": USUAL_WORK,
    "othello": (
        {"moves": "f5d6c3d3c4"},
        7,
        {
            "position": "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X",
            "nodes": 10**9,
        },
    ),
}
GAMES = sorted({*WORK, *(game.name for game in list_games())})


def signature(game):
    position, depth, ending = WORK.get(game, USUAL_WORK)
    requests = [
        position | {"depth": depth},
        position | {"depth": depth // 2, "algorithm": "full_width", "multipv": 2},
        {"solve": True, "nodes": 3_000_000, "lookup": False} | ending,
    ]
    return sum(ask_core({"game": game} | request).stats.nodes for request in requests)


@pytest.mark.parametrize("game", GAMES)
def test_the_search_visits_as_many_nodes_as_before(game):
    assert signature(game) == json.loads(FIGURES.read_text()).get(game), __doc__


if __name__ == "__main__":
    FIGURES.write_text(json.dumps({game: signature(game) for game in GAMES}, indent=2) + "\n")
