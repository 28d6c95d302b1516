"""Answers a search request about a game, with the textbook algorithms alone."""

import math
import time
from typing import Any

from bestmove.answers import Comparisons, Stats
from bestmove.errors import InvalidRequestError
from bestmove.games.answers import Outcome, SearchAnswer
from bestmove.games.requests import MAX_DEPTH, SearchRequest
from bestmove.reference.minimax import Minimax
from bestmove.reference.twins import find_twin, set_up
from bestmove.validation import convert


def search(game: str, position: Any = None, **fields: Any) -> SearchAnswer:
    """Like `bestmove.search`, for the algorithms "alphabeta" (the default here) and "minimax"."""
    started = time.monotonic()
    request = convert({"algorithm": "alphabeta", "position": position, **fields}, SearchRequest)
    if request.algorithm not in ("alphabeta", "minimax"):
        raise InvalidRequestError('The reference has "alphabeta" and "minimax".', "algorithm")
    rules = find_twin(game, request.options)
    root = set_up(rules, request)
    depth = request.depth or MAX_DEPTH
    walk = Minimax(rules, root, depth, prune=request.algorithm == "alphabeta")
    walk.node_limit = request.nodes or math.inf
    walk.deadline = started + (request.time_ms or math.inf) / 1000
    moves = rules.moves(root)
    line = walk.best_line(moves) if moves else walk.value(root, -math.inf, math.inf, 0)
    exact = walk.estimates == 0
    outcome: Outcome = "win" if line.value > 0 else "loss" if line.value < 0 else "draw"
    return SearchAnswer(
        best_move=line.moves[0] if moves else None,
        value=line.value,
        outcome=outcome if exact else None,
        exact=exact,
        plies_to_end=None,
        pv=list(line.moves),
        to_move=rules.to_move(root),
        position_after=rules.write(rules.play(root, line.moves[0])) if moves else None,
        stop="game_over" if not moves else "solved" if exact else "depth",
        comparisons=Comparisons(None, walk.leaves),
        stats=Stats(walk.nodes, walk.cutoffs, 0, walk.deepest, (time.monotonic() - started) * 1000),
    )
