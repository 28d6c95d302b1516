"""One `go`: a search on its own thread, which ends by sending one `bestmove`."""

import threading
import time
from collections.abc import Callable
from typing import Any

from bestmove.control import Control
from bestmove.errors import Error
from bestmove.games.answers import SearchAnswer
from bestmove.games.requests import MAX_DEPTH, PositionRequest, SearchRequest
from bestmove.games.run import run_position, run_search
from bestmove.reading.validation import convert
from bestmove.uci import replies
from bestmove.uci.clock import allowance
from bestmove.uci.commands import Go, Setup

Send = Callable[[str], None]


class Thinking:
    def __init__(self, setup: Setup, go: Go, options: dict[str, int], send: Send) -> None:
        """Starts the search, or raises Error."""
        self.go = go
        self.send = send
        self.clock_started = None if go.ponder else time.monotonic()
        place = {"position": setup.fen, "moves": list(setup.moves)}
        position = run_position("chess", convert(place, PositionRequest))
        self.allowance = allowance(go.numbers, position.to_move, options["Move Overhead"])
        self.only_move = len(position.legal_moves) == 1
        self.best_moves: list[str | None] = []
        self.last_news: object = None
        self.enough = False
        self.may_answer = threading.Event()
        if not go.infinite and not go.ponder:
            self.may_answer.set()

        request = convert(place | self.fields(options), SearchRequest)
        control = Control(
            arrived=self.clock_started, cancelled=self.should_end, table_mb=options["Hash"]
        )
        self.thread = threading.Thread(target=self.think, args=(request, control))
        self.thread.start()

    def stop(self) -> None:
        self.enough = True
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
        timed = self.allowance if self.may_answer.is_set() else None
        # With no limit at all, a search that is not solving would take one second.
        depth = numbers.get("depth", None if "mate" in numbers else MAX_DEPTH)
        return {
            "depth": None if depth is None else min(max(depth, 1), MAX_DEPTH),
            "nodes": max(numbers["nodes"], 1) if "nodes" in numbers else None,
            "time_ms": timed.longest_ms if timed else None,
            "solve": "mate" in numbers,
            "search_moves": self.go.search_moves or None,
            "multipv": options["MultiPV"] if options["MultiPV"] > 1 else None,
            "threads": options["Threads"],
            "level": options["Level"],
        }

    def think(self, request: SearchRequest, control: Control) -> None:
        verdict = replies.NO_MOVE
        try:
            answer = run_search("chess", request, control, self.on_depth)
            self.report(answer)
            verdict = replies.best_move(answer)
        except Error as error:
            self.send(replies.complaint(error))
        finally:
            self.may_answer.wait()
            self.send(verdict)

    def report(self, answer: SearchAnswer) -> None:
        """The final answer is often the last depth's again."""
        news = (answer.stats.depth, answer.stats.nodes, answer.value, answer.pv)
        if news != self.last_news:
            self.send("\n".join(replies.info(answer)))
        self.last_news = news

    def on_depth(self, answer: SearchAnswer) -> None:
        self.report(answer)
        self.best_moves.append(answer.best_move)
        if self.found_the_mate(answer) or self.used_its_share():
            self.enough = True

    def found_the_mate(self, answer: SearchAnswer) -> bool:
        wanted_plies = 2 * self.go.numbers.get("mate", 0)
        return answer.outcome == "win" and (answer.plies_to_end or 0) < wanted_plies

    def used_its_share(self) -> bool:
        if self.allowance is None or not self.may_answer.is_set():
            return False
        if self.only_move and "movetime" not in self.go.numbers:
            return True
        steady_depths = self.best_moves[-7:-1].count(self.best_moves[-1])
        return self.allowance.is_spent(self.elapsed_ms(), steady_depths)

    def should_end(self) -> bool:
        if self.allowance is None or not self.may_answer.is_set():
            return self.enough
        return self.enough or self.elapsed_ms() >= self.allowance.longest_ms

    def elapsed_ms(self) -> float:
        return 0 if self.clock_started is None else (time.monotonic() - self.clock_started) * 1000
