"""Compares the core's rules and notation with a twin's."""

from bestmove.crosscheck.cases import Case, Evidence, expect, without
from bestmove.crosscheck.subjects import reads_positions, unpack_position
from bestmove.games.answers import PositionAnswer
from bestmove.games.run import describe_position, run_position, set_up
from bestmove.reference import notation
from bestmove.reference.rules import Rules, State
from bestmove.reference.twins import find_twin


def check_rules(case: Case) -> Evidence:
    """Compares every position along the case's moves, and the paths of two plies from the last."""
    game, request = unpack_position(without(case, "moves"))
    rules = find_twin(game, request.options)
    core, state = set_up(game, request), notation.set_up(rules, request)
    moves = case.get("moves", [])
    for played in range(len(moves) + 1):
        truth = _describe(rules, state)
        _compare(f"after {played} moves", describe_position(core), truth)
        _check_round_trip(case, truth, rules.is_chance(state))
        if played < len(moves):
            core.play([moves[played]])
            state = rules.play(state, moves[played])
    paths = dict(core.perft(2))
    for move in truth.legal_moves[:10]:
        # Perft plays on through draws that end the game at once.
        if replies := rules.moves(rules.play(state, move)):
            expect(f"perft after {move}", paths[move], len(replies))
    return Evidence.REFERENCE


def _describe(rules: Rules, state: State) -> PositionAnswer:
    moves, rolls = rules.moves(state), rules.rolls(state)
    return PositionAnswer(
        position=rules.write(state),
        to_move="chance" if rolls else rules.to_move(state),
        legal_moves=moves,
        probabilities=[p for _, p in rolls] or None,
        result=None if moves else _result(rules, state),
        can_claim_draw=rules.can_claim_draw(state),
        reason=None,
    )


def _result(rules: Rules, state: State) -> str:
    mover, utility = rules.to_move(state), rules.utility(state, 0)
    opponent = rules.sides[1 - rules.sides.index(mover)]
    return mover if utility > 0 else opponent if utility < 0 else "draw"


def _check_round_trip(case: Case, truth: PositionAnswer, ends_at_dice: bool) -> None:
    """A position read back is the same, but for the history that draws depend on."""
    game, request = unpack_position(without(case, "moves") | {"position": truth.position})
    if reads_positions(case):
        # A game that ends with dice to come has as its mover whoever moved last.
        ignored = ["can_claim_draw", *(["to_move"] if truth.result and ends_at_dice else [])]
        _compare(f"{truth.position} read back", run_position(game, request), truth, *ignored)


def _compare(where: str, core: PositionAnswer, truth: PositionAnswer, *ignored: str) -> None:
    for field in (
        "position",
        "to_move",
        "legal_moves",
        "probabilities",
        "result",
        "can_claim_draw",
    ):
        if field not in ignored:
            expect(f'"{field}" {where}', getattr(core, field), getattr(truth, field))
