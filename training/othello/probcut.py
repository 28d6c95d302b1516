"""Fits Othello's `probe_error`: how far ProbCut's shallow searches are from the deep ones."""

import itertools
import random
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

import bestmove
from bestmove.control import UNLIMITED
from bestmove.games.model.finding import model_of
from bestmove.games.requests import SearchRequest
from bestmove.games.run import search_position, set_up

GAMES = 500
DEEPEST = 10
HUNDREDTHS = 100
UNPRUNED = replace(model_of("othello"), selectivity={})


def probes(moves: list[str]) -> Iterator[tuple[int, int, float]]:
    """For each depth: the ply, the plies between the two searches, and their scores' difference."""
    request, answers = SearchRequest(moves=moves, depth=DEEPEST), []
    search_position(UNPRUNED, set_up("othello", request), request, UNLIMITED, answers.append)
    estimates = itertools.takewhile(lambda answer: not answer.exact, answers)
    values = {answer.stats.depth: answer.value for answer in estimates}
    for depth, value in values.items():
        shallow = depth // 4 * 2 + depth % 2  # as `probe_depth` in cpp/game/selectivity.hpp
        if depth >= 3 and shallow in values:
            yield len(moves), depth - shallow, HUNDREDTHS * (value - values[shallow])


def main() -> None:
    games = bestmove.match("othello", {"nodes": 500}, {"nodes": 1000}, GAMES).records
    generator = random.Random(0)
    lines = [game.moves[: generator.randrange(len(game.moves))] for game in games]
    ply, gap, error = np.array([probe for line in lines for probe in probes(line)]).T
    # The mean size of a normal error is this much less than its standard deviation.
    deviations = np.abs(error) * np.sqrt(np.pi / 2)
    terms = np.column_stack([np.ones_like(ply), ply, gap])
    base, by_ply, by_gap = np.linalg.lstsq(terms, deviations)[0]
    print(f"{base:.0f} + {by_ply:.1f} × ply + {by_gap:.0f} × (depth − probe depth)")


if __name__ == "__main__":
    main()
