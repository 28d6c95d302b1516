"""Compiled games beside their interpreted selves, OpenSpiel's C++ and the built-in Connect Four."""

import copy
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import pyspiel

import bestmove
from benchmarks.report import Row
from benchmarks.search.own_connect4 import ConnectFour
from bestmove.examples import Breakthrough, Draughts, Hex, Morris, UltimateTicTacToe

EXAMPLES = {
    "breakthrough": Breakthrough(),
    "ultimate": UltimateTicTacToe(),
    "morris": Morris(),
    "hex": Hex(),
    "draughts": Draughts(),
}
for example in EXAMPLES.values():
    example.model = None  # These figures are of the rules alone.
# OpenSpiel's name for the game, and the depth of our perft.
RACES = {
    "breakthrough": ("breakthrough", 5),
    "hex": ("hex", 4),
    "ultimate": ("ultimate_tic_tac_toe", 7),
}
POSITIONS = 20
COMPILED_NODES, INTERPRETED_NODES = 200_000, 10_000
ROLLOUTS = 20_000


def interpreted(game: bestmove.Game) -> bestmove.Game:
    """The same game without its decorator."""
    twin = copy.copy(game)
    twin._is_compiled = False
    return twin


def openings(game: bestmove.Game, count: int) -> list[list[str]]:
    """The moves to a random point in each of `count` random games."""
    rng, lines = Random(1), []
    for _ in range(count):
        state, line = game.start(), []
        while game.outcome(state) is None and len(line) < 200:
            move = rng.choice(list(game.moves(state)))
            line.append(game.write_move(state, move))
            state = game.play(state, move)
        lines.append(line[: rng.randrange(len(line))])
    return lines


def rate(work: Callable[[], float]) -> float:
    """What `work` counts, in a second of processor time."""
    started = time.process_time()
    return work() / (time.process_time() - started)


def nodes_a_second(game: Any, lines: list[list[str]], **fields: Any) -> float:
    def search(moves: list[str]) -> int:
        # With a depth, no time goes on playouts, which are not nodes.
        return bestmove.search(game, moves=moves, depth=100, **fields).stats.nodes

    bestmove.search(game, depth=1)
    return rate(lambda: sum(map(search, lines)))


def perft_moves_a_second(game: bestmove.Game, lines: list[list[str]], depth: int) -> float:
    """Perft lists the moves of its last ply without making them, so those are not counted."""
    made = sum(bestmove.perft(game, ply, moves=line) for line in lines for ply in range(1, depth))
    started = time.process_time()
    for line in lines:
        bestmove.perft(game, depth, moves=line)
    return made / (time.process_time() - started)


def rollout_moves_a_second(name: str, rollouts: int) -> float:
    """One simulation of MCTS plays all the games in C++. Their length is measured on others."""
    game, rng = pyspiel.load_game(name), Random(1)

    def length() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        return state.move_number()

    moves = rollouts * statistics.mean(length() for _ in range(1000))
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(rollouts, 1), 2, 1, 100, False, 1, False
    )
    return rate(lambda: moves * bot.mcts_search(game.new_initial_state()).explore_count)


def compare(work: str, ours: float, peer: str, theirs: float, target: float) -> Row:
    ratio, beside = ours / theirs, f"{peer}: {theirs / 1e6:.3g} M/s"
    return Row(
        work, f"{ours / 1e6:.3g} M/s", beside, f"{ratio:.3g}×", f"{target:.2g}×", ratio >= target
    )


def first_answers(name: str) -> Row:
    """Two whole processes, of which the first finds no machine code and no bytecode."""

    def seconds(cache: str) -> float:
        command = [sys.executable, "-m", "bestmove", "search", name, "--depth", "2"]
        caches = {
            "XDG_CACHE_HOME": cache,
            "PYTHONPYCACHEPREFIX": cache,
            "PYTHONDONTWRITEBYTECODE": "",
        }
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.check_output(command, env=os.environ | caches)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    with tempfile.TemporaryDirectory() as cache:
        first, second = seconds(cache), seconds(cache)
    result = f"{first:.1f} s, then {second:.2f} s"
    return Row(
        f"{name}: first answer", result, "", "", "10 s, then 1.5 s", first < 10 and second < 1.5
    )


def run(scale: float) -> Iterator[Row]:
    count = max(1, round(POSITIONS * scale))
    for name, game in EXAMPLES.items():
        lines = openings(game, count)
        ours = nodes_a_second(game, lines, nodes=COMPILED_NODES)
        theirs = nodes_a_second(interpreted(game), lines, nodes=INTERPRETED_NODES)
        yield compare(f"{name}: the engine's nodes", ours, "interpreted", theirs, 20)
    for name, (peer, depth) in RACES.items():
        ours = perft_moves_a_second(EXAMPLES[name], openings(EXAMPLES[name], count), depth)
        theirs = rollout_moves_a_second(peer, max(1, round(ROLLOUTS * scale)))
        yield compare(f"{name}: moves made by perft", ours, "OpenSpiel", theirs, 1)
    lines = openings(ConnectFour(), 5 * count)
    fields = {"algorithm": "full_width", "nodes": COMPILED_NODES}
    ours, theirs = (nodes_a_second(game, lines, **fields) for game in (ConnectFour(), "connect4"))
    yield compare("Connect Four: nodes at `full_width`", ours, "built in", theirs, 1 / 3)
    yield from map(first_answers, EXAMPLES)
