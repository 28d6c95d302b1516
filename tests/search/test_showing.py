"""What answers give a display: readable moves, win chances, why a game ended, and its history."""

import os
from random import Random

import pytest

import bestmove
import chess
from bestmove import reference
from bestmove.examples import Draughts, Nim
from bestmove.games.catalog import start_game
from bestmove.games.model.finding import model_of
from bestmove.games.python.custom import prepare
from support import BUILT_IN
from support.dice import interpreted

CROWDED = "6k1/P1P5/8/2Q1Q3/1pP5/4Q3/1N3N2/R3K2R b KQ c3 0 1"


def random_chess_game(rng, start):
    board, texts = chess.Board(start), []
    while not board.is_game_over() and len(texts) < 200:
        texts.append(board.san(move := rng.choice(list(board.legal_moves))))
        board.push(move)
    return board, texts


def assert_agrees_with_python_chess(seed):
    start = CROWDED if seed % 4 == 0 else chess.STARTING_FEN
    board, texts = random_chess_game(Random(seed), start)
    moves = [move.uci() for move in board.move_stack]
    answer = bestmove.position("chess", start, moves=moves, include=["history"])
    assert [played.move_text for played in answer.history] == texts
    assert (answer.start, answer.history[-1].position) == (chess.Board(start).fen(), board.fen())
    assert answer.in_check == board.is_check()
    end = board.outcome() and board.outcome().termination.name.lower()
    assert answer.reason == (None if end in ("seventyfive_moves", "fivefold_repetition") else end)


def test_san_check_and_the_end_equal_python_chess():
    for seed in range(1000 if os.environ.get("BESTMOVE_LONG_TESTS") else 60):
        assert_agrees_with_python_chess(seed)


@pytest.mark.parametrize("search", [bestmove.search, reference.search])
def test_every_listed_move_and_the_line_are_in_san(search):
    board = chess.Board(CROWDED)
    board.push_san("bxc3")
    answer = search("chess", board.fen(), algorithm="alphabeta", depth=1, multipv="all")
    for entry in answer.moves:
        assert entry.move_text == board.san(chess.Move.from_uci(entry.move))
    line = search("chess", moves="f2f3 e7e5", algorithm="alphabeta", depth=2, search_moves="g2g4")
    assert (line.best_move_text, line.pv_text) == ("g4", ["g4", "Qh4#"])


@pytest.mark.parametrize(
    ("game", "position", "moves", "reason", "line"),
    [
        ("tictactoe", "XX./OO./...", "", None, None),
        ("tictactoe", "XX./OOX/OOX", "c1", "line", "a1 b1 c1 c2 c3"),
        ("tictactoe", "XOX/XOO/OX.", "c3", "full_board", None),
        ("connect4", None, "12233434474", "line", "d3 c4 b5 a6"),
        ("mnk", None, "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1", "line", "a1 b1 c1 d1 e1 f1"),
        ("checkers", "W:W23:B18", "23x14", "no_moves", None),
        ("othello", None, "d3c3b3d2e1d6d7e3f4", "no_moves", None),
        ("othello", "X" * 62 + "O- X", "h8", "full_board", None),
        ("chess", "4k3/8/8/8/8/8/3r4/4K1N1 w", "Kxd2", "insufficient_material", None),
    ],
)
def test_a_position_says_why_the_game_ended(game, position, moves, reason, line):
    answer = bestmove.position(game, position, moves=moves)
    assert (answer.reason, answer.winning_line) == (reason, line and line.split())


def test_othello_counts_its_discs_and_lists_unwritten_passes():
    answer = bestmove.position(
        "othello", "XO" + "-" * 54 + "XO------ X", moves="c1 c8", include=["history"]
    )
    assert [played.move for played in answer.history] == ["c1", "pass", "c8"]
    assert [played.to_move for played in answer.history] == ["x", "o", "x"]
    assert answer.discs == {"x": 6, "o": 0}
    assert bestmove.position("othello", moves="f5").discs == {"x": 4, "o": 1}


@pytest.mark.parametrize("game", [*BUILT_IN, Nim()])
def test_one_call_serves_a_turn(game):
    answer = bestmove.search(game, depth=2, include=["after"])
    assert answer.after == bestmove.position(game, moves=[answer.best_move])


def test_the_position_after_knows_the_games_repetitions():
    moves = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1"
    answer = bestmove.search("chess", moves=moves, depth=1, search_moves="Ng8", include=["after"])
    assert answer.after.can_claim_draw


@pytest.mark.parametrize("game", BUILT_IN)
def test_an_estimates_win_chance_rises_with_its_value(game):
    moves = bestmove.search(game, depth=2, multipv="all").moves
    chances = [entry.win_chance for entry in moves]
    assert chances == sorted(chances, reverse=True)
    assert all(0 < chance < 1 for chance in chances)
    assert all((entry.win_chance - 0.5) * entry.value >= 0 for entry in moves)
    assert all(0 <= m.draw_chance / 2 <= 0.5001 - abs(m.win_chance - 0.5) for m in moves)


def test_only_a_proof_is_certain():
    listed = bestmove.search("tictactoe", "XX./OO./...", solve=True, multipv="all").moves
    assert {(m.outcome, m.win_chance) for m in listed} == {("win", 1), ("draw", 0.5), ("loss", 0)}
    far_ahead = bestmove.search("chess", "rnbqk3/ppppp3/8/8/8/8/PPPPPPPP/QQQQKQQQ w", depth=1)
    assert 0.99 < far_ahead.win_chance < 1
    assert bestmove.search(Nim((9, 8, 7)), depth=1).win_chance is None
    assert bestmove.search(Nim((1,))).win_chance == 1


def test_a_draw_s_chance_is_proven_or_unknown_with_that_of_a_win():
    listed = bestmove.search("tictactoe", "XX./OO./...", multipv="all").moves
    assert {(m.outcome, m.draw_chance) for m in listed} == {("win", 0), ("draw", 1), ("loss", 0)}
    assert bestmove.search(Nim((9, 8, 7)), depth=1).draw_chance is None


def test_a_level_ending_is_more_likely_drawn_than_a_level_opening():
    ending = bestmove.search("chess", "6k1/r4ppp/8/8/8/8/5PPP/3R2K1 b", depth=8)
    assert ending.draw_chance >= 0.6 > 0.4 > bestmove.search("chess", depth=8).draw_chance


def test_a_stall_makes_less_of_a_lead_unless_the_move_ends_it():
    def beyond_the_usual(move, clock):
        position = f"3r2k1/5pp1/8/8/8/8/4PPPP/R5K1 w - - {clock} 90"
        answer = bestmove.search("chess", position, depth=2, search_moves=move)
        return answer.win_chance - model_of("chess").win_chance(answer.value, None)

    assert beyond_the_usual("Rb1", 50) < beyond_the_usual("Rb1", 0) - 0.02
    assert beyond_the_usual("h3", 50) == beyond_the_usual("h3", 0)


def test_a_stall_does_not_excuse_a_mistake():
    def loss(clock):
        position = f"6k1/5ppp/2n5/8/8/3N4/5PPP/6K1 w - - {clock} 90"
        return bestmove.review("chess", position, moves="Nb4 Nxb4", depth=4).moves[0].loss

    assert loss(80) == pytest.approx(loss(0), abs=0.05)


def test_a_trained_game_s_stage_counts_what_is_on_its_board():
    game = prepare(interpreted(Draughts()), None)[0]
    position = start_game(game, None)
    position.use(model_of(game).in_core)
    at_the_start, _ = position.stage()
    position.set("W:W31,32:B1")
    assert 0 < position.stage()[0] < at_the_start / 4


def test_a_small_board_starts_at_the_same_stage_as_a_large_one():
    def stage(side):
        return start_game("mnk", {"width": side, "height": side, "k": 5}).stage()

    assert stage(9) == stage(15)


def test_level_material_is_no_dead_draw_to_a_textbook_search():
    answer = bestmove.search("chess", algorithm="alphabeta", depth=2)
    assert answer.value == 0
    assert answer.draw_chance < 0.6


def test_a_review_gives_each_move_its_chance_of_a_draw():
    proven = bestmove.review("tictactoe", moves="b2 b1 a1", depth=9).moves
    assert [move.draw_chance for move in proven] == [1, 0, 0]
    [opening] = bestmove.review("chess", moves="e4", depth=4).moves
    [ending] = bestmove.review("chess", "6k1/r4ppp/8/8/8/8/5PPP/3R2K1 b", moves="g6", depth=4).moves
    assert 0 < opening.draw_chance < 0.5 < ending.draw_chance < 1


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
@pytest.mark.parametrize(
    ("game", "fields"),
    [
        ("tictactoe", {"position": "XO./.X./O.."}),
        ("tictactoe", {"position": "XXX/OO./..."}),
        ("connect4", {"moves": "4455", "depth": 4}),
        ("mnk", {"options": {"width": 4, "height": 3, "k": 3}, "moves": "b2 a1", "depth": 3}),
        ("othello", {"moves": "d3c3b3d2e1d6d7", "depth": 3}),
        ("checkers", {"position": "B:W16,21,23:B5,8,17", "depth": 5}),
        ("chess", {"moves": "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6", "depth": 2, "search_moves": "Ng1 e4 Ne5"}),
        ("chess", {"position": "7k/8/5K2/8/8/8/8/6R1 w", "depth": 3}),
        (bestmove.examples.Kalah(houses=3, seeds=2), {"depth": 5}),
    ],
)
def test_searching_the_search_tree_gives_the_same_answer(game, fields, algorithm):
    answer = bestmove.search(game, algorithm=algorithm, include=["search_tree"], **fields)
    again = bestmove.search_tree(**answer.search_tree)
    assert (again.value, again.best_move_name) == (answer.value, answer.best_move)
    assert again.comparisons.with_pruning == answer.comparisons.with_pruning
    assert (again.stats.nodes, again.stats.cutoffs) == (answer.stats.nodes, answer.stats.cutoffs)


@pytest.mark.parametrize(("game", "depth", "fits"), [("chess", 9, 3), ("tictactoe", None, 5)])
def test_a_search_tree_that_is_too_large_names_the_depth_that_fits(game, depth, fits):
    with pytest.raises(bestmove.TooLargeError, match=f'"depth" of {fits} would fit'):
        bestmove.search(game, algorithm="minimax", depth=depth, include=["search_tree"])


@pytest.mark.parametrize(
    ("game", "position", "written", "mover"),
    [
        ("tictactoe", "OO./X../...", "OO./X../...", "x"),
        ("tictactoe", "O../X../... o", "O../X../... o", "o"),
        ("tictactoe", "O . .\r\nX . .\r\n. . .\r\nO\r\n", "O../X../... o", "o"),
        ("tictactoe", "X . . . . . . . O", "X../.../..O", "x"),
        ("tictactoe", "O..X..... X", "O../X../...", "x"),
        ("connect4", "......./" * 5 + "..XO... o", "......./" * 5 + "..XO... o", "o"),
    ],
)
def test_either_side_may_have_started(game, position, written, mover):
    answer = bestmove.position(game, position)
    assert (answer.position, answer.to_move) == (written, mover)
    ours, truth = (
        search(game, written, algorithm="alphabeta", depth=3)
        for search in (bestmove.search, reference.search)
    )
    assert (ours.value, ours.pv, ours.position_after) == (
        truth.value,
        truth.pv,
        truth.position_after,
    )


def test_a_mover_who_is_a_stone_ahead_is_refused():
    with pytest.raises(bestmove.InvalidPositionError, match="side to move is X, not O"):
        bestmove.position("tictactoe", "OO./X../... o")


@pytest.mark.parametrize(
    ("name", "says"), [("gomoku", "mnk: .*gomoku"), ("reversi", "othello: .*Reversi")]
)
def test_a_games_other_name_leads_to_it(name, says):
    with pytest.raises(bestmove.UnknownGameError, match=says):
        bestmove.search(name)
