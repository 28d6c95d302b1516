"""Searches the positions of a played game, and those that branch off it."""

from collections.abc import Sequence

from bestmove.control import Control
from bestmove.games.answers import SearchAnswer
from bestmove.games.catalog import custom_of, start_game
from bestmove.games.model.finding import model_of
from bestmove.games.model.stage import Stage
from bestmove.games.notation import moves_text
from bestmove.games.python.custom import Custom
from bestmove.games.requests import GameRequest, SearchRequest
from bestmove.games.run import KeptTable, history_of, search_position, set_up


class Replay:
    """A game's moves. All its searches share one table, so each helps with the next.

    A position is named by its ply: the number of moves that were played before it.
    """

    def __init__(self, game: str | Custom, request: GameRequest, control: Control) -> None:
        self.model = model_of(game)
        self._position = set_up(game, request, control)
        self._table = KeptTable()
        self.start = self._position.first_notation()
        self.history = history_of(self._position, control)
        self.has_dice, self.max_value = self._position.has_dice(), self._position.max_value()
        self.nodes_per_ms = self._position.nodes_per_ms()
        record = moves_text(request.moves, "moves")
        first = start_game(game, request.options, record if isinstance(record, str) else "")
        self.has_opening = self.start == first.notation()
        self.may_start_lopsided = self.has_opening and custom_of(game) is not None
        self.is_solved = first.look_up(False) is not None
        """Whether a book has the value of the game's first position."""
        self._ply, self._has_branched = len(self.history), False

    def position_before(self, ply: int) -> str:
        return self.history[ply - 1].position if ply else self.start

    def search(
        self, ply: int, request: SearchRequest, control: Control, line: Sequence[str] = ()
    ) -> SearchAnswer:
        """Searches the position at `ply`, or the one that `line` leads to from there.

        If dice come next, it values the rolls, for the side that moved last.
        """
        self._go_to(ply)
        if line:
            self._position.play(list(line))
            self._has_branched = True
        return search_position(
            self.model, self._position, request, control, table=self._table, of_rolls=True
        )

    def alternatives(self, ply: int) -> list[str]:
        """The moves that could have been played instead, and would have made a difference."""
        self._go_to(ply)
        return self._position.alternatives_to(self.history[ply].move)

    def rolls(self, ply: int) -> list[tuple[str, float]]:
        """Each roll that could have come, and its probability. One may be listed more than once."""
        self._go_to(ply)
        listed = zip(self._position.legal_moves(), self._position.probabilities(), strict=True)
        return [(roll, p) for roll, p in listed if p]

    def roller(self, ply: int) -> str:
        """The side whose roll was played."""
        self._go_to(ply)
        return self._position.roller(self.history[ply].move)

    def stage(self, ply: int) -> Stage:
        self._go_to(ply)
        return self._position.stage()

    def can_claim_draw(self, ply: int) -> bool:
        self._go_to(ply)
        return self._position.can_claim_draw()

    def _go_to(self, ply: int) -> None:
        if ply < self._ply or self._has_branched:
            self._position.take_back_to(min(ply, self._ply))
        if ply > self._ply:
            self._position.play([played.move for played in self.history[self._ply : ply]])
        self._ply, self._has_branched = ply, False
