"""Answers a search request about a game, with the textbook algorithms alone."""

import math
import time
from typing import Any

from bestmove.answers import Comparisons
from bestmove.errors import InvalidRequestError, LimitReachedError
from bestmove.games.answers import MoveValue, Outcome, SearchAnswer, SearchStats
from bestmove.games.model.finding import model_of
from bestmove.games.model.model import Model
from bestmove.games.python.custom import prepare
from bestmove.games.requests import SearchRequest, dice_come_next
from bestmove.reading.validation import convert
from bestmove.reference.certainty import is_certain
from bestmove.reference.minimax import Line, Minimax
from bestmove.reference.notation import moves_to_consider, set_up
from bestmove.reference.rules import Rules
from bestmove.reference.twins import find_twin


def search(game: Any, position: Any = None, **fields: Any) -> SearchAnswer:
    """Like `bestmove.search`, for the algorithms "alphabeta" (the default here) and "minimax".

    It reads positions and moves as answers write them: chess moves in UCI, jumps in full.
    """
    game, position = prepare(game, position)
    request = convert({"algorithm": "alphabeta", "position": position, **fields}, SearchRequest)
    request.check()
    if not request.is_textbook:
        raise InvalidRequestError('The reference has only "alphabeta" and "minimax".', "algorithm")
    if request.include:
        raise InvalidRequestError('The reference has no parts to "include".', "include")
    return _Question(find_twin(game, request.options), model_of(game), request).answer()


class _Question:
    def __init__(self, rules: Rules, model: Model, request: SearchRequest) -> None:
        self.started = time.monotonic()
        self.model = model
        self.rules = rules
        self.request = request
        self.root = set_up(self.rules, request)
        if rolls := rules.rolls(self.root):
            raise dice_come_next([roll for roll, _ in rolls])
        self.moves = moves_to_consider(self.rules, self.root, request.search_moves)

    def answer(self) -> SearchAnswer:
        walk = self.new_walk()
        best = self.judge(walk, walk.best_line(self.moves))
        time_ms = round((time.monotonic() - self.started) * 1000, 3)
        over = not self.moves
        return SearchAnswer(
            best_move=None if over else best.move,
            value=best.value,
            outcome=best.outcome,
            exact=best.exact,
            plies_to_end=best.plies_to_end,
            pv=best.pv,
            best_move_text=None if over else best.move_text,
            pv_text=self.rules.texts(self.root, best.pv),
            win_chance=best.win_chance,
            draw_chance=best.draw_chance,
            to_move=self.rules.to_move(self.root),
            position_after=None
            if over
            else self.rules.write(self.rules.play(self.root, best.move)),
            stop="game_over" if over else "solved" if best.exact else "depth",
            comparisons=Comparisons(self.minimax_leaves(walk), walk.leaves),
            stats=SearchStats(walk.nodes, walk.cutoffs, 0, walk.deepest, time_ms, lookups=0),
            moves=self.listed_moves() if self.request.multipv else None,
        )

    def new_walk(self) -> Minimax:
        request = self.request
        return Minimax(
            self.rules,
            self.root,
            request.depth,
            prune=request.algorithm == "alphabeta",
            node_limit=request.nodes or math.inf,
            deadline=self.started + (request.time_limit_ms or math.inf) / 1000,
        )

    def judge(self, walk: Minimax, line: Line) -> MoveValue:
        """A value is exact if no estimate was needed, or if it is a forced win or loss."""
        decided = line.ends_game and abs(line.value) >= self.rules.wins.least
        exact = certain = decided or walk.estimates == 0
        win, share = self.rules.wins.least, None
        if walk.met_dice and line.moves:
            may_be_certain = walk.estimates == 0 or abs(line.value) >= win
            certain = may_be_certain and is_certain(self.rules, self.root, line, walk.depth)
            exact = certain or walk.estimates == 0
            share = (line.value / win + 1) / 2 if exact and win < math.inf else None
        by_sign: Outcome = "win" if line.value > 0 else "loss" if line.value < 0 else "draw"
        outcome = by_sign if certain else None
        timed = decided and (self.rules.wins.faster_is_better or not line.moves)
        win_chance = self.model.win_chance(line.value, outcome, share, exact)
        return MoveValue(
            move=line.moves[0] if line.moves else "",
            move_text="".join(self.rules.texts(self.root, line.moves[:1])),
            win_chance=win_chance,
            draw_chance=self.model.draw_chance(win_chance, outcome),
            value=int(line.value) if line.value == int(line.value) else line.value,
            outcome=outcome,
            exact=exact,
            plies_to_end=len(line.moves) if timed else None,
            pv=list(line.moves),
            pv_text=self.rules.texts(self.root, line.moves),
        )

    def listed_moves(self) -> list[MoveValue]:
        """Each move is searched apart, so that its value is no mere bound."""
        listed = []
        for move in self.moves:
            walk = self.new_walk()
            listed.append(self.judge(walk, walk.best_line([move])))
        listed.sort(key=lambda judged: -judged.value)
        return listed[: self.request.moves_listed]

    def minimax_leaves(self, done: Minimax) -> int | None:
        if not self.request.compare:
            return None
        if not done.prune:
            return done.leaves
        walk = self.new_walk()
        walk.prune, walk.node_limit = False, math.inf
        try:
            walk.best_line(self.moves)
        except LimitReachedError:
            return None
        return walk.leaves
