"""A conversation with a chess interface."""

import threading
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import TextIO

from bestmove.control import Control
from bestmove.errors import Error, InvalidRequestError
from bestmove.games.requests import SearchRequest
from bestmove.games.run import KeptTable, run_search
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
        self.ready_mb = 0
        self.handlers: dict[str, Callable[[list[str]], None]] = {
            "uci": self.introduce,
            "isready": self.get_ready,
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

    def get_ready(self, _: list[str]) -> None:
        """Memory's first use can take longer than a move, so it happens here, off the clock."""
        table_mb = self.options.values["Hash"]
        if table_mb != self.ready_mb and not self.is_thinking():
            self.forget_table()
            # Two threads spread over the whole of a kept table from their first node.
            request = SearchRequest(nodes=20_000, threads=2)
            run_search("chess", request, Control(table_mb=table_mb), table=KeptTable())
            self.ready_mb = table_mb
        self.send("readyok")

    def new_game(self, _: list[str]) -> None:
        self.setup = Setup()
        self.forget_table()

    def is_thinking(self) -> bool:
        return self.thinking is not None and self.thinking.thread.is_alive()

    def forget_table(self) -> None:
        """The last search holds the table too. Letting go of both lets its memory be used again."""
        self.table = KeptTable()
        if not self.is_thinking():
            self.thinking = None

    def set_up(self, words: list[str]) -> None:
        self.setup = None  # a command that cannot be read must not leave the last position in force
        self.setup = read_position(words)

    def go(self, words: list[str]) -> None:
        if self.thinking:
            self.thinking.finish()
            self.thinking = None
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
