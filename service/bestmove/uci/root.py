"""The position that a `go` is about."""

from collections.abc import Callable

from bestmove.errors import Error, IllegalMoveError
from bestmove.games.requests import GameRequest
from bestmove.games.run import history_of, set_up
from bestmove.reading.validation import convert
from bestmove.uci.commands import Setup


class Root:
    def __init__(self, setup: Setup, is_chess960: bool) -> None:
        """Raises Error if the position or a move is bad."""
        self.game = "chess960" if is_chess960 else "chess"
        self.fields = {"position": setup.fen, "moves": list(setup.moves)}
        position = set_up(self.game, convert(self.fields, GameRequest))
        self.fen, self.to_move = position.notation(), position.to_move()
        # Where neither side can mate, the game is over, but an interface still wants a move.
        is_over = position.result() is not None
        self.legal_moves = [m for m, _ in position.perft(1)] if is_over else position.legal_moves()
        self.is_dead_draw = is_over and bool(self.legal_moves)

    def legal_among(self, texts: list[str], complain: Callable[[Error], None]) -> list[str]:
        """The legal moves that `texts` name, in UCI."""
        moves = []
        for text in texts:
            try:
                moves.append(text if text in self.legal_moves else self._read(text))
            except Error:
                complain(IllegalMoveError(f"searchmoves: {text[:40]!a} is not a legal move."))
        return moves

    def _read(self, text: str) -> str:
        request = convert({"position": self.fen, "moves": [text]}, GameRequest)
        return history_of(set_up(self.game, request))[0].move
