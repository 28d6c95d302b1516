"""What a game says of its board."""

from random import Random

import pytest

import bestmove
import chess
from bestmove.examples import Nim
from bestmove.games.catalog import list_games

TREE = {"algorithm": "minimax", "include": ["search_tree", "boards"]}
WITH_BOARDS = [
    game.name for game in list_games() if bestmove.position(game.name, include=["board"]).board
]


def board_of(game, position=None, **fields):
    return bestmove.position(game, position, include=["board"], **fields).board


def pieces_of(board):
    return {
        (name, cell.x, cell.y, board.sides[cell.side], cell.piece)
        for name, cell in board.cells.items()
        if cell.side
    }


def random_play(game, plies=60):
    """Yields the moves so far, and the position after them."""
    moves, choose = [], Random(game).choice
    while len(moves) < plies:
        position = bestmove.position(game, moves=moves, include=["board"])
        yield moves, position
        if position.result:
            return
        moves = [*moves, choose(position.legal_moves)]


@pytest.mark.parametrize("game", WITH_BOARDS)
def test_each_move_has_its_own_clicks_and_puts_a_piece_on_the_last(game):
    before = None
    for moves, position in random_play(game):
        board = position.board
        assert list(board.moves) == position.legal_moves
        clicks = {(*cells, board.promotions.get(move)) for move, cells in board.moves.items()}
        assert len(clicks) == len(board.moves)
        assert len({(cell.x, cell.y) for cell in board.cells.values()}) == len(board.cells)
        assert board.last_move == (before.board.moves[moves[-1]] if moves else [])
        for name in board.last_move[-1:]:
            assert board.cells[name].side == before.to_move
        before = position


def test_the_built_in_games_have_boards():
    assert {"tictactoe", "mnk", "connect4", "othello", "checkers", "chess"} <= set(WITH_BOARDS)


def test_the_chessboard_is_that_of_python_chess():
    for _, position in random_play("chess"):
        assert pieces_of(position.board) == {
            (
                chess.square_name(square),
                chess.square_file(square),
                7 - chess.square_rank(square),
                "White" if piece.color else "Black",
                chess.piece_name(piece.piece_type),
            )
            for square, piece in chess.Board(position.position).piece_map().items()
        }


@pytest.mark.parametrize(
    ("game", "position", "pieces", "move", "cells"),
    [
        ("tictactoe", ".O./.../...", {("b1", 1, 0, "O", None)}, "a3", ["a3"]),
        ("connect4", "......./" * 5 + "..X....", {("c6", 2, 5, "X", None)}, "3", ["c5"]),
        (
            "othello",
            "OX" + "-" * 62 + " X",
            {("a1", 0, 0, "White", None), ("b1", 1, 0, "Black", None)},
            "pass",
            [],
        ),
        (
            "checkers",
            "B:W14,22:BK9",
            {
                ("9", 1, 2, "Black", "crowned"),
                ("14", 2, 3, "White", "man"),
                ("22", 2, 5, "White", "man"),
            },
            "9x18x25",
            ["9", "18", "25"],
        ),
    ],
)
def test_pieces_and_moves_are_where_the_position_says(game, position, pieces, move, cells):
    board = board_of(game, position)
    assert (pieces_of(board), board.moves[move]) == (pieces, cells)


def test_a_promotion_names_its_piece_and_castling_moves_the_king():
    board = board_of("chess", "8/P5k1/8/8/8/8/8/4K2R w K")
    shapes = {"a7a8q": "queen", "a7a8r": "rook", "a7a8b": "bishop", "a7a8n": "knight"}
    assert (board.promotions, board.moves["e1g1"]) == (shapes, ["e1", "g1"])


def test_a_board_is_given_only_when_asked_for_and_the_game_has_one():
    assert "board" not in bestmove.position("chess").to_dict()
    boardless = type("Boardless", (Nim,), {"board": None})()
    assert board_of(boardless) is None
    assert bestmove.search(boardless, depth=1, **TREE).boards is None
    with pytest.raises(bestmove.InvalidRequestError, match="search_tree"):
        bestmove.search("chess", depth=1, algorithm="minimax", include=["boards"])


@pytest.mark.parametrize("game", WITH_BOARDS)
def test_the_changes_down_a_search_tree_make_each_nodes_board(game):
    *_, (played, position) = random_play(game, plies=4)
    first = position.legal_moves[:2]
    answer = bestmove.search(game, moves=played, depth=2, search_moves=first, **TREE)
    boards = iter(answer.boards)

    def check(node, moves, cells):
        changes, whole = next(boards), board_of(game, moves=moves)
        assert (cells | changes.cells, changes.last_move) == (whole.cells, whole.last_move)
        assert all(cells.get(name) != cell for name, cell in changes.cells.items())
        for child in node.get("children", ()):
            check(child, [*moves, child["name"]], whole.cells)

    check(answer.search_tree["tree"], played, {})
    assert next(boards, None) is None
