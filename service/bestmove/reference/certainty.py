"""Whether an outcome holds whatever is rolled."""

import math

from bestmove.reference.minimax import Line
from bestmove.reference.rules import Rules, State


def is_certain(rules: Rules, root: State, line: Line, depth: int | None) -> bool:
    """Whether the line's first move is sure to win, to lose or to draw, as its value says."""
    mover, after = rules.to_move(root), rules.play(root, line.moves[0])
    (other,) = set(rules.sides) - {mover}
    sides = [mover] if line.value > 0 else [other] if line.value < 0 else [mover, other]

    def forces(side: str, state: State, left: float) -> bool:
        """Whether a side gets that outcome against the other player, and against the dice."""
        moves, is_mover = rules.moves(state), rules.to_move(state) == side
        if not moves or rules.can_claim_draw(state):
            gain = 0 if moves else rules.utility(state, 0) * (1 if is_mover else -1)
            return gain > 0 if line.value else gain >= 0
        if left == 0:
            return False
        if rolls := rules.rolls(state):
            return all(forces(side, rules.play(state, r), left) for r, p in rolls if p)
        results = (forces(side, rules.play(state, move), left - 1) for move in moves)
        return any(results) if is_mover else all(results)

    return all(forces(side, after, (depth or math.inf) - 1) for side in sides)
