"""The examples in the OpenAPI document. The tests send each one, and compare the answers."""

from typing import Any, NamedTuple


class Example(NamedTuple):
    """A request, and its answer where that is the same in every release, timings aside."""

    summary: str
    request: Any
    answer: Any = None


TREES = {
    "nested": Example(
        "Nested lists",
        {"tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]], "include": ["pruned"]},
        {
            "best_move": 0,
            "value": 3,
            "bound": "exact",
            "pv": [0, 0],
            "comparisons": {"without_pruning": 9, "with_pruning": 7},
            "stats": {"nodes": 11, "cutoffs": 1, "table_hits": 0, "depth": 2, "time_ms": 0.002},
            "pruned": [[1, 1], [1, 2]],
        },
    ),
    "leaves": Example("A row of leaves", {"leaves": [3, 5, 2, 9], "branching": 2, "root": "min"}),
    "random": Example("A seeded random tree", {"random": {"depth": 4, "branching": 3, "seed": 7}}),
    "named": Example(
        "Named nodes, and the value of every move",
        {
            "tree": {
                "children": [
                    {"name": "left", "children": [3, 5]},
                    {"name": "right", "children": [2, 9]},
                ]
            },
            "include": ["moves"],
        },
    ),
}

# The viewer keeps an example's key when the content type changes, so TREES must have it too.
TREES_AS_TEXT = {"leaves": Example("Groups of leaves", "3 12 8 | 2 4 6 | 14 5 2")}

ATTEMPTS = {
    "right": Example(
        "A right answer",
        {"tree": [[3, 5], [2, 9]], "value": 3, "pruned": [[1, 1]], "values": {"0": 3, "1": "<=2"}},
        {"correct": True, "mistake": None},
    ),
    "wrong": Example("A missed cut", {"tree": [[3, 5], [2, 9]], "value": 3, "pruned": []}),
}

GAME = "chess"

_ENDGAME = "8/5pk1/6p1/8/3R4/6P1/r4PK1/8 w - - 0 40"

SEARCHES = {
    "timed": Example("The best first move in 100 ms, in any game", {"time_ms": 100}),
    "moves": Example("Chess, after some moves", {"moves": "1. e4 e5 2. Nf3", "time_ms": 100}),
    "position": Example(
        "Chess, from a position and the moves since",
        {"position": _ENDGAME, "moves": ["d4d7", "g7f6"], "depth": 8},
    ),
    "turn": Example(
        "Chess, a whole turn on the clock",
        {
            "moves": "d4",
            "clock_ms": 5000,
            "increment_ms": 50,
            "variety": True,
            "include": ["after"],
        },
    ),
    "ranked": Example("The three best first moves", {"depth": 4, "multipv": 3}),
    "textbook": Example(
        "Textbook alpha-beta beside minimax",
        {"algorithm": "alphabeta", "depth": 2, "compare": True},
    ),
}

POSITIONS = {
    "start": Example("The first position, in any game", {}),
    "moves": Example(
        "Chess, from a position and the moves since",
        {"position": "7k/8/5K2/8/8/8/8/R7 w", "moves": "Ra8+"},
        {
            "position": "R6k/8/5K2/8/8/8/8/8 b - - 1 1",
            "to_move": "black",
            "legal_moves": ["h8h7"],
            "result": None,
            "can_claim_draw": False,
            "reason": None,
            "in_check": True,
            "move_number": 1,
        },
    ),
}

REVIEWS = {
    "record": Example(
        "Chess, a record in PGN",
        {"moves": '[White "Fool"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1', "depth": 6},
    ),
    "moves": Example(
        "Chess, from a position",
        {"position": _ENDGAME, "moves": ["d4d7", "g7f6"], "time_ms": 20},
    ),
}

TEXTS = {"record": Example("A record", {"text": "1. 11-15 23-19 2. 8-11"})}

BATCHES = {
    "mixed": Example(
        "A tree and a position",
        '{"id": "a", "tree": [[3, 5], [2, 9]]}\n{"id": "b", "game": "tictactoe", "solve": true}\n',
    )
}
