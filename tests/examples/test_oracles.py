"""The examples' rules against OpenSpiel and pydraughts, over random games."""

import os
import re
from random import Random

import pytest

from bestmove.examples import Breakthrough, Draughts, Hex, Morris, UltimateTicTacToe

pyspiel = pytest.importorskip("pyspiel")
pydraughts = pytest.importorskip("draughts.core.game")

GAMES = int(os.environ.get("BESTMOVE_ORACLE_GAMES", "10"))
POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1"
LONGEST_GAME = 199  # OpenSpiel ends morris after 200 turns


def named_moves(game, state):
    moves = list(game.moves(state))
    named = {game.write_move(state, move): move for move in moves}
    assert len(named) == len(moves)
    return named


def turns(state, actions=()):
    """Each run of actions that one player makes, and the state after it."""
    for action in state.legal_actions():
        after, words = state.child(action), (*actions, state.action_to_string(action))
        if after.current_player() == state.current_player():
            yield from turns(after, words)
        else:
            yield words, after


def breakthrough_name(words, rows):
    """OpenSpiel's first player starts on the highest rows."""
    origin, target = (f"{a}{rows + 1 - int(n)}" for a, n in re.findall(r"(\w)(\d)", words[0]))
    return f"{origin}{'x' if '*' in words[0] else '-'}{target}"


def ultimate_name(words):
    board, row, column = map(int, re.findall(r"\d", words[-1]))
    return f"{'abcdefghi'[board % 3 * 3 + column]}{board // 3 * 3 + row + 1}"


def morris_name(words):
    points = ([POINTS.split()[int(n)] for n in re.findall(r"\d+", word)] for word in words)
    return "x".join(map("-".join, points))


@pytest.mark.parametrize(
    ("game", "peer", "name"),
    [
        (Breakthrough(), "breakthrough", lambda words: breakthrough_name(words, 8)),
        (Breakthrough(6, 2), "breakthrough(rows=6,columns=2)", lambda w: breakthrough_name(w, 6)),
        (UltimateTicTacToe(), "ultimate_tic_tac_toe", ultimate_name),
        (Hex(), "hex", "".join),
        (Hex(4), "hex(board_size=4)", "".join),
        (Morris(), "nine_mens_morris", morris_name),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_random_games_have_open_spiels_moves_and_results(game, peer, name):
    peer = pyspiel.load_game(peer)
    for seed in range(GAMES):
        ours, theirs, choose = game.start(), peer.new_initial_state(), Random(seed).choice
        for _ in range(LONGEST_GAME):
            if theirs.is_terminal():
                assert game.outcome(ours) == theirs.returns()[0] * game.win_value, seed
                break
            assert (game.outcome(ours), game.to_move(ours)) == (None, theirs.current_player())
            moves, after = named_moves(game, ours), {name(w): state for w, state in turns(theirs)}
            assert moves.keys() == after.keys(), game.write_position(ours)
            move = choose(list(moves))
            ours, theirs = game.play(ours, moves[move]), after[move]


def pydraughts_moves(peer):
    """Each move's steps, by its ends and its victims. `legal_moves` is slow where none captures."""
    if not peer.board.get_possible_capture_moves([]):
        return {(*step, 0): [step] for step in peer.get_possible_moves()}
    return {
        (steps[0][0], steps[-1][1], sum(1 << square for square in victims)): steps
        for steps, victims in zip(*peer.legal_moves(), strict=True)
    }


def test_random_games_of_draughts_have_pydraughts_moves_and_results():
    def pieces(fen):
        mover, *sides = fen.split(":")
        return mover, [set(side[1:].split(",")) for side in sides]

    game = Draughts()
    for seed in range(GAMES):
        ours, theirs, choose = game.start(), pydraughts.Game("standard"), Random(seed).choice
        for _ in range(LONGEST_GAME):
            position = game.write_position(ours)
            assert pieces(position) == pieces(theirs.get_li_fen())
            if not (steps := pydraughts_moves(theirs)):
                white_won = theirs.has_player_won(pydraughts.WHITE)
                assert game.outcome(ours) == (100 if white_won else -100)
                break
            moves = list(named_moves(game, ours).values())
            assert (game.outcome(ours), sorted(moves)) == (None, sorted(steps)), position
            move = choose(moves)
            ours = game.play(ours, move)
            theirs.push(steps[move])
