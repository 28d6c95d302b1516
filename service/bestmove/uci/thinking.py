"""One `go`: a search on its own thread, which ends by sending one `bestmove`."""

import threading
import time
from collections.abc import Callable
from typing import Any

from bestmove.control import CANCEL_CHECK_MS, Control
from bestmove.errors import Error
from bestmove.games.answers import SearchAnswer
from bestmove.games.requests import MAX_DEPTH, SearchRequest
from bestmove.games.run import KeptTable, run_search
from bestmove.reading.validation import convert
from bestmove.uci import replies
from bestmove.uci.clock import allowance
from bestmove.uci.commands import Go, Setup
from bestmove.uci.root import Root

Send = Callable[[str], None]

_FOR_EVER_MS = 1e12
"""With no limit at all, a search would take one second."""


class Thinking:
    def __init__(
        self, setup: Setup, go: Go, options: dict[str, int], table: KeptTable, send: Send
    ) -> None:
        """Starts the search, or raises Error."""
        self.clock_started = None if go.ponder else time.monotonic()
        self.go = go
        self.table = table
        self.send = send
        self.root = Root(setup, bool(options["UCI_Chess960"]))
        self.moves = self.root.legal_among(go.search_moves, lambda e: send(replies.complaint(e)))
        self.allowance = allowance(go.numbers, self.root.to_move, options["Move Overhead"])
        self.shows_wdl = bool(options["UCI_ShowWDL"])
        self.last_news: object = None
        self.stopped = False
        self.may_answer = threading.Event()
        if not go.infinite and not go.ponder:
            self.may_answer.set()

        request = convert(self.root.fields | self.fields(options), SearchRequest)
        control = Control(
            arrived=self.clock_started, cancelled=self.should_end, table_mb=options["Hash"]
        )
        self.thread = threading.Thread(target=self.think, args=(request, control))
        self.thread.start()

    def stop(self) -> None:
        self.stopped = True
        self.may_answer.set()
        self.thread.join()

    def finish(self) -> None:
        """Waits for a search that ends by itself, and stops any other."""
        limited = self.allowance or self.go.numbers.keys() & {"depth", "nodes", "mate"}
        if limited and self.may_answer.is_set():
            self.thread.join()
        self.stop()

    def ponder_hit(self) -> None:
        if self.clock_started is None:
            self.clock_started = time.monotonic()
            self.may_answer.set()

    def fields(self, options: dict[str, int]) -> dict[str, Any]:
        numbers = self.go.numbers
        is_rated = options["UCI_LimitStrength"]
        strength = {"elo": options["UCI_Elo"]} if is_rated else {"level": options["Level"]}
        timed = self.allowance if self.may_answer.is_set() else None
        return {
            "depth": min(max(numbers["depth"], 1), MAX_DEPTH) if "depth" in numbers else None,
            "nodes": max(numbers["nodes"], 1) if "nodes" in numbers else None,
            "time_ms": timed.longest_ms if timed else _FOR_EVER_MS,
            "solve": "mate" in numbers,
            "search_moves": self.moves or None,
            "multipv": options["MultiPV"] if options["MultiPV"] > 1 else None,
            "threads": options["Threads"],
            **strength,
            "lookup": None if options["Lookup"] else False,
        }

    def think(self, request: SearchRequest, control: Control) -> None:
        verdict = replies.NO_MOVE
        try:
            if self.root.is_dead_draw:
                line = (self.moves or self.root.legal_moves)[:1]
                self.send(replies.dead_draw(line[0], self.shows_wdl))
            else:
                answer = run_search(self.root.game, request, control, self.on_depth, self.table)
                self.report(answer)
                line = answer.pv
            verdict = replies.best_move(line)
        except Error as error:
            self.send(replies.complaint(error))
        finally:
            self.may_answer.wait()
            self.send(verdict)

    def report(self, answer: SearchAnswer) -> None:
        """The final answer is often the last depth's again."""
        news = (answer.stats.depth, answer.stats.nodes, answer.value, answer.pv)
        if news != self.last_news:
            self.send("\n".join(replies.info(answer, self.shows_wdl)))
        self.last_news = news

    def on_depth(self, answer: SearchAnswer) -> bool:
        self.report(answer)
        return self.found_the_mate(answer) or self.used_its_share(answer)

    def found_the_mate(self, answer: SearchAnswer) -> bool:
        wanted_plies = 2 * self.go.numbers.get("mate", 0)
        return answer.outcome == "win" and (answer.plies_to_end or 0) < wanted_plies

    def used_its_share(self, answer: SearchAnswer) -> bool:
        if self.allowance is None or self.allowance.manager is None:
            return False
        is_spent = self.allowance.manager.is_spent(answer.best_move, self.elapsed_ms())
        return self.may_answer.is_set() and (is_spent or len(self.root.legal_moves) == 1)

    def should_end(self) -> bool:
        """A search that began by pondering has no deadline, and is asked only now and then."""
        if self.allowance is None or not self.may_answer.is_set() or not self.go.ponder:
            return self.stopped
        return self.stopped or self.elapsed_ms() + CANCEL_CHECK_MS >= self.allowance.longest_ms

    def elapsed_ms(self) -> float:
        return 0 if self.clock_started is None else (time.monotonic() - self.clock_started) * 1000
