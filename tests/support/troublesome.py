"""A game whose positions misbehave, for batch jobs: BESTMOVE_GAMES=trouble=...:Trouble."""

import os
import signal
import time

from bestmove.examples import Kalah
from bestmove.protocol import Game


class Trouble(Game):
    """The position says what its one move does. The answer's `position_after` names the process."""

    def start(self):
        return "behave"

    def read_position(self, text):
        return text

    def to_move(self, state):
        return int(state.startswith("done"))

    def moves(self, state):
        return ["go"]

    def outcome(self, state):
        return 1 if state.startswith("done") else None

    def play(self, state, move):
        action, _, argument = state.partition(" ")
        if action == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        elif action == "raise":
            raise RuntimeError("on purpose")
        elif action == "print":
            print("chatter", flush=True)
        elif action == "sleep":
            time.sleep(float(argument))
        return f"done {os.getpid()}"


class Dawdling(Kalah):
    """Slow in the process that made it. Each process that plays it leaves a file in `folder`."""

    def __init__(self, folder):
        super().__init__(3, 3)
        self.home, self.folder = os.getpid(), folder

    def write_position(self, state):
        (self.folder / str(os.getpid())).touch()
        time.sleep(0.01 * (os.getpid() == self.home))
        return super().write_position(state)
