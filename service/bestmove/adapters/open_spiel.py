"""OpenSpiel's games."""

import os
from collections.abc import Callable
from typing import Any

from bestmove.errors import InvalidRequestError, UnknownGameError
from bestmove.protocol import CHANCE, Game
from bestmove.reading.validation import suggest

# In these games, a state's text, its legal actions and the moves made settle all that can follow.
# Others have rules about the past, such as repetition, or states that do not print in full.
_PRINTED_IN_FULL = {
    "breakthrough",
    "clobber",
    "connect_four",
    "dots_and_boxes",
    "einstein_wurfelt_nicht",
    "havannah",
    "hex",
    "mancala",
    "mnk",
    "nim",
    "othello",
    "pentago",
    "pig",
    "tic_tac_toe",
    "y",
}
_SET_UPS = ("FEN:", "starting_state=")


class OpenSpielGame(Game[Any, int]):
    """A game from OpenSpiel. A move is an action's number, and a position is the actions so far.

    Where a game did not begin at the usual start, its set-up and a `|` come before the actions.

    `game` is a `pyspiel.Game`, a name for `pyspiel.load_game`, or a state to start from.
    `estimate` gives a state's value for player 0, within the game's least and greatest utility.
    `model` is a file that `train` wrote.
    """

    def __init__(
        self,
        game: Any,
        estimate: Callable[[Any], float] | None = None,
        model: str | os.PathLike[str] | None = None,
    ) -> None:
        if isinstance(game, str):
            game = _load(game)
        is_state = hasattr(game, "get_game")
        self._game = game.get_game() if is_state else game
        _refuse_unless_searchable(self._game)
        self._start = game.clone() if is_state else game.new_initial_state()
        self._has_dice = self._game.get_type().chance_mode.name != "DETERMINISTIC"
        self._last_rolls: tuple[Any, dict[int, float]] = None, {}
        self._has_keys = self._game.get_type().short_name in _PRINTED_IN_FULL
        self._usual_set_up = _set_up(self._game.new_initial_state())
        self.win_value, self.model = self._game.max_utility(), model
        self._adapted = self._game.get_type().short_name
        self._has_tensor = self._game.get_type().provides_observation_tensor
        self._observation_shape = (
            self._game.observation_tensor_shape() if self._has_tensor else None
        )
        if estimate is not None:
            self.estimate = estimate  # type: ignore[method-assign, assignment]

    def _observation(self, state: Any) -> object:
        """What a network is shown, since the state's own parts are out of reach."""
        return state.observation_tensor(0) if self._has_tensor else str(state)

    def start(self) -> Any:
        return self._start

    def to_move(self, state: Any) -> int:
        player: int = state.current_player()
        if player >= 0:
            return player
        if state.is_chance_node():
            return CHANCE
        # OpenSpiel gives a finished game no mover.
        movers = _movers(state)
        return 1 - movers[-1] if movers else 0

    def moves(self, state: Any) -> list[int]:
        actions: list[int] = state.legal_actions()
        return actions

    def play(self, state: Any, move: int) -> Any:
        return state.child(move)

    def outcome(self, state: Any) -> float | None:
        return state.player_return(0) if state.is_terminal() else None

    def probability(self, state: Any, move: int) -> float:
        last, rolls = self._last_rolls
        if last is not state:
            self._last_rolls = state, (rolls := dict(state.chance_outcomes()))
        return rolls[move]

    def key(self, state: Any) -> object:
        if not self._has_keys:
            return None
        if self._has_dice:
            return state.to_string(), state.legal_actions(), len(_movers(state))
        return state.to_string(), state.move_number()

    def write_position(self, state: Any) -> str:
        actions, set_up = " ".join(map(str, state.history())), _set_up(state)
        return actions if set_up == self._usual_set_up else f"{set_up} | {actions}".strip()

    def read_position(self, text: str) -> Any:
        set_up, _, actions = text.rpartition("|")
        state = self._from_set_up(set_up.strip()) if set_up else self._game.new_initial_state()
        for number, word in enumerate(actions.replace(",", " ").split(), start=1):
            if word not in map(str, state.legal_actions()):
                raise ValueError(f'Action {number} ("{word[:20]}") is not legal.')
            state.apply_action(int(word))
        return state

    def _from_set_up(self, set_up: str) -> Any:
        if not set_up.startswith(_SET_UPS) or "\n" in set_up:
            raise ValueError('Only a set-up, as answers write it, may come before the "|".')
        try:
            return self._game.deserialize_state(f"{set_up}\n")
        except (RuntimeError, ValueError) as fault:
            raise ValueError(f"OpenSpiel cannot read the set-up: {fault}") from None


def _movers(state: Any) -> list[int]:
    """Who made each move so far, apart from the rolls."""
    return [action.player for action in state.full_history() if action.player >= 0]


def _set_up(state: Any) -> str:
    """The line that OpenSpiel saves before a state's actions, if there is one."""
    line: str = state.serialize().partition("\n")[0]
    return line.strip() if line.startswith(_SET_UPS) else ""


def _load(name: str) -> Any:
    import pyspiel

    known = pyspiel.registered_names()
    if name.partition("(")[0] not in known:
        raise UnknownGameError(f'OpenSpiel has no game "{name}". {suggest(name, known)}', "game")
    return pyspiel.load_game(name)


def _refuse_unless_searchable(game: Any) -> None:
    kind = game.get_type()
    faults = {
        "chance with no stated probabilities": kind.chance_mode.name == "SAMPLED_STOCHASTIC",
        "hidden information": kind.information.name == "IMPERFECT_INFORMATION",
        "simultaneous moves": kind.dynamics.name != "SEQUENTIAL",
        f"{game.num_players()} player(s)": game.num_players() != 2,
        "payoffs that do not sum to zero": kind.utility.name != "ZERO_SUM",
    }
    if found := [fault for fault, present in faults.items() if present]:
        raise InvalidRequestError(
            f'"{kind.short_name}" has {" and ".join(found)}. Minimax cannot search such a game.',
            "game",
        )
