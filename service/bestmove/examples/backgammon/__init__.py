"""Backgammon: a game with dice, its own notation, and its own features for the network."""

from bestmove.examples.backgammon import board, features, positions, rules, turns
from bestmove.examples.backgammon.rules import MEN, OFF, OPENING, UNROLLED, Move, State
from bestmove.protocol import CHANCE, Game, compiled


@compiled
class Backgammon(Game[State, Move]):
    """Backgammon: race your fifteen men home and off the board, by the roll of two dice.

    Each die moves one man so many points, and a double is played four times. A point with two of
    the opponent's men is blocked. A lone man is hit, and must enter from the bar before its side
    moves another. Both dice must be played if they can be, and otherwise the larger. Men are borne
    off once all are home. x has won the opening roll, which is never a double.

    A win is worth 1, a gammon 2 and a backgammon 3. There is no doubling cube.

    A position is GNU Backgammon's Position ID, the side on roll, and the dice if they have been
    rolled: "4HPwATDgc/ABMA x 31". An XGID is read too. A move is a roll, such as "31", or a whole
    play: "8/5 6/5", "bar/22* 13/9", "6/off(2)" or "pass".
    """

    max_value = 3
    model = "backgammon.model"

    def start(self) -> State:
        return rules.start()

    def to_move(self, state: State) -> int:
        return CHANCE if awaits_dice(state) and state.theirs[OFF] < MEN else state.player

    def moves(self, state: State) -> list[Move]:
        return rules.rolls(state) if awaits_dice(state) else rules.plays(state)

    def probability(self, state: State, move: Move) -> float:
        return (1 if rules.is_double(move) else 2) / (30 if state.roll == OPENING else 36)

    def play(self, state: State, move: Move) -> State:
        return state._replace(roll=move) if awaits_dice(state) else rules.after(state, move)

    def outcome(self, state: State) -> int | None:
        if state.theirs[OFF] < MEN:
            return None
        return rules.points_lost(state.mine) * (1 if state.player else -1)

    def estimate(self, state: State) -> float:
        """From the lead in the race alone."""
        lead = rules.pips(state.theirs) - rules.pips(state.mine) + 4
        return lead / (abs(lead) + 30) * (-1 if state.player else 1)

    features = features.features

    def write_move(self, state: State, move: Move) -> str:
        return str(move) if awaits_dice(state) else turns.write_play(state, move)

    def read_move(self, state: State, text: str) -> Move:
        return turns.read_roll(state, text) if awaits_dice(state) else turns.read_play(state, text)

    def split_transcript(self, text: str) -> list[str]:
        return turns.split_turns(text)

    def write_position(self, state: State) -> str:
        return positions.write_position(state)

    def read_position(self, text: str) -> State:
        return positions.read_position(text)

    def board(self, state: State) -> dict[str, object]:
        return board.board(state)


def awaits_dice(state: State) -> bool:
    return state.roll in (UNROLLED, OPENING)
