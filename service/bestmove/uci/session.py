"""A conversation with a chess interface."""

import threading
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import TextIO

from bestmove.errors import Error, InvalidRequestError
from bestmove.games.run import KeptTable
from bestmove.uci import replies
from bestmove.uci.commands import Setup, read_go, read_position
from bestmove.uci.options import Options
from bestmove.uci.thinking import Thinking


class Session:
    def __init__(self, output: TextIO) -> None:
        self.output = output
        self.output_lock = threading.Lock()
        self.options = Options()
        self.setup: Setup | None = Setup()
        self.table = KeptTable()
        self.thinking: Thinking | None = None
        self.handlers: dict[str, Callable[[list[str]], None]] = {
            "uci": self.introduce,
            "isready": lambda _: self.send("readyok"),
            "setoption": self.options.set,
            "ucinewgame": self.new_game,
            "position": self.set_up,
            "go": self.go,
            "stop": self.stop,
            "ponderhit": self.ponder_hit,
            "debug": lambda _: None,
            "register": lambda _: None,
        }

    def run(self, lines: Iterable[str]) -> None:
        """Obeys commands until `quit`. If the input ends instead, a limited search may finish."""
        try:
            for words in map(str.split, lines):
                if words and words[0].lower() == "quit":
                    return
                if words:
                    self.obey(words)
            if self.thinking:
                self.thinking.finish()
        finally:
            self.stop([])

    def obey(self, words: list[str]) -> None:
        """As UCI asks, unknown words before a command are skipped."""
        for index, word in enumerate(words):
            if handler := self.handlers.get(word.lower()):
                try:
                    handler(words[index + 1 :])
                except Error as error:
                    self.send(replies.complaint(error))
                return
        self.send(f"info string Unknown command {words[0][:40]!a}.")

    def send(self, text: str) -> None:
        with self.output_lock:
            print(text, file=self.output, flush=True)

    def introduce(self, _: list[str]) -> None:
        self.send(f"id name bestmove {version('bestmove')}")
        self.send("id author the bestmove project")
        self.send("\n".join([*self.options.declarations(), "uciok"]))

    def new_game(self, _: list[str]) -> None:
        self.setup = Setup()
        self.table = KeptTable()

    def set_up(self, words: list[str]) -> None:
        self.setup = None  # a command that cannot be read must not leave the last position in force
        self.setup = read_position(words)

    def go(self, words: list[str]) -> None:
        if self.thinking:
            self.thinking.finish()
        try:
            if self.setup is None:
                raise InvalidRequestError("There is no position to search.")
            self.thinking = Thinking(
                self.setup, read_go(words), self.options.values, self.table, self.send
            )
        except Error as error:
            self.send(f"{replies.complaint(error)}\n{replies.NO_MOVE}")

    def stop(self, _: list[str]) -> None:
        if self.thinking:
            self.thinking.stop()

    def ponder_hit(self, _: list[str]) -> None:
        if self.thinking:
            self.thinking.ponder_hit()
