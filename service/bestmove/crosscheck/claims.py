"""Holds each answer of the core's to what its mode promises."""

import math

from bestmove.crosscheck.cases import Case, Evidence, expect, require, without
from bestmove.crosscheck.oracle import Oracle, ask_reference, ask_within
from bestmove.crosscheck.subjects import checks_of, unpack_position
from bestmove.games.answers import MoveValue, SearchAnswer, chosen_move
from bestmove.games.requests import SearchRequest
from bestmove.games.run import set_up as set_up_core
from bestmove.reading.validation import convert
from bestmove.reference.notation import moves_to_consider, set_up
from bestmove.reference.twins import find_twin

TEXTBOOK_ALLOWANCE = 200  # times a question's usual cost: generated cases need far less


def timeless(answer: SearchAnswer) -> Case:
    """The answer's fields, flat, without the one that varies from run to run."""
    fields = without(answer.to_dict(), "stats")
    return fields | without(answer.to_dict()["stats"], "time_ms")


def check_textbook(case: Case) -> Evidence:
    """Every field is the reference's, counts included."""
    case = without(case, "nodes", "time_ms")
    answer = ask_within(case, TEXTBOOK_ALLOWANCE * checks_of(case["game"]).reference_nodes)
    if answer is None:
        return Evidence.RULES
    core, truth = timeless(answer), timeless(ask_reference(case))
    for field in truth | core:
        expect(f'"{field}"', core.get(field), truth.get(field))
    return Evidence.REFERENCE


class Claims:
    """The checks on the engine's and the full-width search's answers to one case."""

    def __init__(self, case: Case) -> None:
        game, position = unpack_position(case)
        self.request = convert(without(case, "game"), SearchRequest)
        self.rules = find_twin(game, self.request.options)
        self.root = set_up(self.rules, self.request)
        self.moves = moves_to_consider(self.rules, self.root, self.request.search_moves)
        self.oracle = Oracle(case)
        self.has_dice = set_up_core(game, position).has_dice()

    def check(self, answer: SearchAnswer) -> None:
        self.check_moves(answer)
        assert answer.best_move is not None
        best = chosen_move(answer)
        full_strength = not self.request.is_weakened
        for verdict in [best, *(answer.moves or [])]:
            self.check_line(verdict)
            self.check_proof(verdict, [verdict.move])
        if full_strength and best.exact:
            self.check_proof(best, self.moves)
        if full_strength and self.request.algorithm == "full_width":
            self.check_minimax_values(answer.moves or [best], answer.stats.depth)
        self.check_stop(answer)

    def check_moves(self, answer: SearchAnswer) -> None:
        expect('"to_move"', answer.to_move, self.rules.to_move(self.root))
        listed = answer.moves or []
        names = [verdict.move for verdict in listed]
        for move in [answer.best_move, *names]:
            require(move in self.moves, f"The move {move} is not among {self.moves}.")
        after = self.rules.play(self.root, str(answer.best_move))
        expect('"position_after"', answer.position_after, self.rules.write(after))
        expect("moves listed", len(set(names)), min(self.request.moves_listed, len(self.moves)))
        values = [verdict.value for verdict in listed]
        expect("the order of the listed values", values, sorted(values, reverse=True))

    def check_line(self, verdict: MoveValue) -> None:
        expect('the start of "pv"', verdict.pv[:1], [verdict.move])
        state = self.root
        for move in verdict.pv:
            require(move in self.rules.moves(state), f"{move} is illegal in the line {verdict.pv}.")
            require(not self.rules.is_chance(state), f"The line {verdict.pv} goes on past a roll.")
            state = self.rules.play(state, move)

    def check_proof(self, verdict: MoveValue, moves: list[str]) -> None:
        """Whatever `verdict` calls proven holds for the best of `moves`."""
        what = f"{verdict.move}, as the best of {moves}" if len(moves) > 1 else verdict.move
        plies = verdict.plies_to_end
        if plies is None and not verdict.exact and not (self.has_dice and verdict.outcome):
            expect(f"the outcome of {what}, which is not proven", verdict.outcome, None)
            return
        if truth := self.oracle.best_of(moves, plies):
            # With dice, an outcome may lack its proof, or hold for one of the best moves only.
            if not self.has_dice or (verdict.outcome and len(moves) == 1):
                expect(f"the outcome of {what}", verdict.outcome, truth.outcome)
            if verdict.exact:
                self.expect_value(f"the exact value of {what}", verdict.value, truth.value)
            if plies is not None:
                require(self.is_decided(truth), f"After {what}, no end is forced in {plies} plies.")
            elif not self.has_dice:
                require(not self.is_decided(truth), f'{what} has no "plies_to_end".')
        if verdict.exact and plies and plies > 1:
            sooner = self.oracle.best_of(moves, plies - 1)
            ends_sooner = sooner is not None and self.is_decided(sooner)
            require(not ends_sooner, f"After {what}, the end is forced in under {plies} plies.")

    def is_same(self, value: float, truth: float) -> bool:
        """The last digits of an expectation depend on the order of its sum."""
        return math.isclose(value, truth, abs_tol=1e-9) if self.has_dice else value == truth

    def expect_value(self, what: str, value: float, truth: float) -> None:
        if not self.is_same(value, truth):
            expect(what, value, truth)

    def is_decided(self, truth: SearchAnswer) -> bool:
        return truth.exact and abs(truth.value) >= self.rules.wins.least

    def check_minimax_values(self, listed: list[MoveValue], depth: int) -> None:
        """Each listed move has minimax's value, and no move that is left out has more."""
        for verdict in listed:
            if truth := self.oracle.best_of([verdict.move], depth):
                self.expect_value(
                    f"the value of {verdict.move} at depth {depth}", verdict.value, truth.value
                )
        named = [verdict.move for verdict in listed]
        rest = [move for move in self.moves if move not in named]
        if rest and (other := self.oracle.best_of(rest, depth)):
            require(
                other.value < listed[-1].value or self.is_same(other.value, listed[-1].value),
                f"At depth {depth}, {other.best_move} is worth {other.value}, but the core prefers "
                f"{listed[-1].move}, worth {listed[-1].value}.",
            )

    def check_stop(self, answer: SearchAnswer) -> None:
        request = self.request
        if answer.stop == "solved":
            require(answer.exact, 'The search stopped as "solved", but is not exact.')
        if request.is_weakened:
            return
        if answer.stop == "depth" and request.depth:
            expect("the depth reached", answer.stats.depth, request.depth)
            if request.compare and (leaves := self.oracle.leaves(self.moves, request.depth)):
                expect("minimax's leaves", answer.comparisons.without_pruning, leaves)
        unlimited = not (request.depth or request.nodes or request.time_ms)
        if request.solve and unlimited and not answer.exact:
            require(not self.oracle.best_of(self.moves, None), "The position was not solved.")
