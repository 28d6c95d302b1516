"""The `board` method of a game written in Python."""

from xml.etree import ElementTree

import numpy as np
import pytest

import bestmove
from support.gridded import Fickle, Gridded, Unrelated

A, B = {"x": 0, "y": 0}, {"x": 1, "y": 0}


def board_of(given, moves=("pass",)):
    members = {"board": lambda *_: given, "moves": lambda *_: moves}
    game = type("Drawn", (Gridded,), members)()
    return bestmove.position(game, include=["board"]).to_dict()["board"]


@pytest.mark.parametrize(
    "rows", ["X./.O", "\n  x .\r\n  . o\n", ["X-", "_O"], ("X.", ".O"), np.array(["X.", ".O"])]
)
def test_rows_of_text_are_a_grid(rows):
    assert board_of(rows, ["b1", "a1-a2", "pass"]) == {
        "look": "paper",
        "sides": {"x": "X", "o": "O"},
        "cells": {
            "a1": {"x": 0, "y": 0, "side": "x"},
            "b1": {"x": 1, "y": 0},
            "a2": {"x": 0, "y": 1},
            "b2": {"x": 1, "y": 1, "side": "o"},
        },
        "lines": [],
        "regions": [],
        "score": {},
        "dice": [],
        "note": "",
        "moves": {"b1": ["b1"], "a1-a2": ["a1", "a2"], "pass": []},
        "promotions": {},
        "last_move": [],
        "last_move_text": "",
    }


def test_the_full_form_comes_back_with_the_moves_that_it_left_out():
    given = {
        "look": "triangles",
        "sides": {"x": "White", "o": "Black"},
        "cells": {
            "2": {"x": 0.5, "y": 0, "side": "o", "piece": "man", "count": 5},
            "22": {"x": 1, "y": 1, "count": 0, "label": "3"},
            "bar": {"x": 2, "y": 0, "side": "x", "count": np.int8(2)},
        },
        "lines": [["2", "22"]],
        "regions": [{"cells": ["2", "22"], "side": "o"}, {"cells": ["bar"]}],
        "score": {"x": 1, "o": -2},
        "dice": [3, 1],
        "note": "Enter first.",
        "moves": {"22/2(2)": ["22", "2", "22", "2"]},
        "promotions": {"23/2": "crowned"},
    }
    moves = given["moves"] | {"bar/22*": ["bar", "22"], "23/2": ["2"]}
    added = {"moves": moves, "last_move": [], "last_move_text": ""}
    assert board_of(given, list(moves)) == given | added


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (None, "null"),
        (object(), "type object"),
        ("", "needs cells"),
        ("X./O", "Row 2 has 1 cells"),
        ("." * 27, "up to 26"),
        ("X./.k", 'Row 2 has "k"'),
        ({"cells": {"a": A}, "look": "hexagon"}, "hexagon"),
        ({"cells": {"a": A | {"seeds": 3}}}, "seeds"),
        ({"cells": {"a": A | {"count": 3}}}, '"a" has a count'),
        ({"cells": {"a": A | {"side": "white"}}}, 'side on "a"'),
        ({"cells": {"a": A | {"x": 0.5}}}, "whole numbers"),
        ({"cells": {"a": A | {"y": -1}}}, "from 0"),
        ({"cells": {"a": A, "b": A}}, '"b" lies on "a"'),
        ({"cells": {"a": A, "b": B}, "lines": [["a", "c"]]}, 'no cell "c"'),
        ({"cells": {"a": A}, "regions": [{"cells": ["c"]}]}, 'no cell "c"'),
        ({"cells": {"a": A}, "score": {"white": 1}}, 'sides in "score"'),
        ({"cells": {"a": A}, "moves": {"pass": ["c"]}}, 'no cell "c"'),
    ],
)
def test_a_faulty_board_is_refused_with_the_cause(given, cause):
    with pytest.raises(bestmove.InvalidRequestError, match=rf"Drawn\.board\(\).*{cause}"):
        board_of(given)


def test_a_board_that_is_no_method_is_ignored():
    game = Gridded()
    game.board = ["X.", ".O"]
    assert bestmove.position(game, include=["board"]).board is None


@pytest.mark.parametrize("game", [Unrelated(), Fickle()])
def test_a_method_that_gives_no_board_is_an_error_only_where_the_board_is_asked_for(game):
    tree = {"algorithm": "minimax", "depth": 1}
    picture = bestmove.search(game, **tree, include=["search_tree"])._repr_svg_()
    assert "X..." in [text.text for text in ElementTree.fromstring(picture).findall(".//{*}text")]
    with pytest.raises(bestmove.InvalidRequestError, match=r"board\(\)"):
        bestmove.search(game, **tree, include=["search_tree", "boards"])


def test_a_search_is_drawn_with_the_games_board():
    tree = {"algorithm": "minimax", "depth": 1, "include": ["search_tree"]}
    picture = ElementTree.fromstring(bestmove.search(Gridded(), moves="a1", **tree)._repr_svg_())
    grids = picture.findall(".//{*}svg[@viewBox='0 0 20 20']")
    assert [len(grid.findall("{*}circle")) for grid in grids] == [0, 1, 1, 1]
