"""The terms of the chess evaluation, and the reasoned value that each starts from.

A fit is pulled towards these values, the more strongly the smaller a term's `spread`.
"""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)

Pair = tuple[float, float]
"""Centipawns in the middlegame and in the endgame."""


class Term(NamedTuple):
    name: str
    meaning: str
    shape: tuple[int, ...]
    start: Callable[..., Pair]
    """The starting value, given one index for each dimension."""
    spread: float
    """How far the true value is likely to be from the start."""
    smooth: int = 0
    """Along this many of the last dimensions, neighbours are likely to be off in the same way."""


def single(name: str, meaning: str, middle: float, end: float, spread: float = 12) -> Term:
    return Term(name, meaning, (), lambda: (middle, end), spread)


def listed(name: str, meaning: str, values: list[Pair], spread: float = 15) -> Term:
    return Term(name, meaning, (len(values),), values.__getitem__, spread)


def by_officer(name: str, meaning: str, values: list[Pair], spread: float) -> Term:
    return listed(name, f"{meaning}, by Piece", [(0, 0), *values], spread)


def by_rank(name: str, meaning: str, middle: float, end: float, spread: float = 15) -> Term:
    """A pawn's worth grows with the square of its advance, to these values on the seventh rank."""

    def start(rank: int) -> Pair:
        advance = (rank / 6) ** 2.5 if rank < 7 else 0
        return middle * advance, end * advance

    return Term(name, f"{meaning}, by rank", (8,), start, spread, smooth=1)


def mobility(piece: str, most: int, usual: int, middle: float, end: float) -> Term:
    """Each further square is worth less than the last."""

    def start(squares: int) -> Pair:
        freedom = sqrt(squares + 0.5) - sqrt(usual + 0.5)
        return middle * freedom, end * freedom

    meaning = f"A {piece}, by its safe squares"
    return Term(f"{piece}_mobility", meaning, (most + 1,), start, 14, smooth=1)


def threat(piece: str, value: int) -> Term:
    """Attacking a dearer piece wins a tempo at least."""

    def start(victim: int) -> Pair:
        if victim in (PAWN, KING):
            return 4, 12
        return (50, 35) if (1, 3, 3, 5, 9)[victim] > value else (20, 25)

    return Term(f"threat_by_{piece}", f"A {piece}'s target, by Piece", (6,), start, 20)


def placement(piece: int, rank: int, from_edge: int) -> Pair:
    """Pieces belong in the centre, except for the king while there is material to attack it."""
    central = from_edge + min(rank, 7 - rank) - 3
    undeveloped = rank == 0
    return [
        (4 * (from_edge - 1.5) * min(rank - 1, 2), 3 * (rank - 2)),
        (8 * central + 2 * (rank - 3), 7 * central),
        (3 * central - 10 * undeveloped, 3 * central),
        (4 * (from_edge - 1.5) + 15 * (rank == 6), 2 * (rank - 3)),
        (central, 5 * central),
        ((15, 30, 0, -15)[from_edge] - 15 * min(rank, 4), 10 * central + 3 * (rank - 3)),
    ][piece]


def shelter(_from_edge: int, rank: int) -> Pair:
    return (-20, 18, 10, -4, -8, -8, -8, 0)[rank], 0


def storm(_from_edge: int, rank: int) -> Pair:
    return (-4, 0, -30, -12, -3, 3, 3, 0)[rank], 0


MATERIAL = [
    listed(
        "material", "By Piece", [(80, 110), (330, 340), (345, 355), (460, 600), (980, 1100)], 60
    ),
    by_officer("with_pawns", "For each own pawn over five", [(2, 6), (0, 3), (-2, 3), (0, 3)], 6),
    single("bishop_pair", "Two bishops", 25, 55),
    single("rook_pair", "Two rooks", -10, -10),
    single("tempo", "Being the side to move", 18, 12),
    Term("placement", "By Piece, rank and files from the edge", (6, 8, 4), placement, 14, smooth=2),
]

PAWNS = [
    by_rank("pawn_abreast", "A pawn beside another", 50, 70),
    by_rank("pawn_guarded", "For each pawn that guards another", 50, 45),
    Term(
        "pawn_isolated",
        "By whether an enemy pawn is ahead, and files from the edge",
        (2, 4),
        lambda opposed, _: (-6, -8) if opposed else (-14, -14),
        spread=8,
        smooth=1,
    ),
    listed("pawn_backward", "By whether an enemy pawn is ahead", [(-14, -12), (-4, -6)], 8),
    listed("pawn_doubled", "By whether it has a neighbour", [(-10, -28), (-8, -16)], 10),
    by_rank("pawn_candidate", "A pawn that can force its way through", 25, 60),
    by_rank("passed", "A passed pawn", 80, 130, spread=25),
    listed("passed_file", "By files from the edge", [(0, 8), (0, 4), (-4, -2), (-6, -8)], 8),
    by_rank("passed_own_king", "For each step of its king from the next square", 0, -20, 6),
    by_rank("passed_enemy_king", "The same for the enemy king", 0, 45, 8),
    by_rank("passed_blocked", "The next square is occupied", -15, -30),
    by_rank("passed_free_step", "The enemy neither holds nor attacks the next square", 15, 50),
    by_rank("passed_free_path", "The same for every square ahead", 20, 90, spread=25),
    by_rank("passed_escorted", "The next square is defended", 25, 45),
    single("passed_rook_behind", "Its own rook is behind it", 8, 20),
    single("passed_unstoppable", "Only a king could catch it, and is too far", 0, 350, 80),
]

PIECES = [
    mobility("knight", 8, 4, 24, 30),
    mobility("bishop", 13, 6, 22, 32),
    mobility("rook", 14, 6, 14, 34),
    mobility("queen", 27, 11, 12, 30),
    by_officer("from_own_king", "For each step", [(-4, -1), (-3, -1), (0, 0), (0, 0)], 4),
    by_officer("from_enemy_king", "For each step", [(-2, 0), (0, 0), (-2, 0), (-2, -4)], 4),
    Term(
        "outpost",
        "A minor piece that no pawn can attack, by whether it is a bishop and is guarded",
        (2, 2),
        lambda bishop, guarded: (28 - 6 * bishop, 18 - 10 * bishop) if guarded else (8, 2),
        spread=12,
    ),
    single("minor_behind_pawn", "A minor piece right behind a pawn", 6, 6),
    single("bishop_own_pawn", "For each own pawn on a bishop's colour", -2, -4, 4),
    single("bishop_blocked_pawn", "More, if that pawn is blocked", -3, -6, 4),
    single("bishop_long_diagonal", "A bishop that sees two central squares", 14, 4),
    Term(
        "rook_file",
        "By whether its file has an own pawn, and an enemy one",
        (2, 2),
        lambda own, enemy: (-4, -2) if own else (10, 6) if enemy else (28, 6),
        spread=10,
    ),
    single("castling_right", "For each right to castle", 14, 0),
    single("space", "Safe squares behind central pawns, times a quarter of the pieces", 2, 0, 2),
]

THREATS = [
    threat("pawn", 1),
    threat("knight", 3),
    threat("bishop", 3),
    threat("rook", 5),
    single("threat_by_king", "A weak piece or pawn next to our king", 10, 35),
    single("threat_by_push", "A piece that a safe pawn move would attack", 16, 14),
    listed("hanging", "An undefended target: a pawn, a piece", [(8, 22), (22, 18)]),
    listed("queen_harried", "A safe move at the queen: a knight's, a slider's", [(9, 4), (14, 6)]),
    single("contested", "A square that both attack and the enemy does not hold", 3, 1, 3),
    single("pinned", "A piece pinned to its king", -10, -20),
    single("discovery", "A piece that can uncover a check", 40, 30, 20),
]

KINGS = [
    single("king_from_pawns", "For each step to the nearest pawn", 0, -8, 6),
    Term("shelter", "By files from the edge, and our pawn's rank", (4, 8), shelter, 12, smooth=2),
    Term("storm", "The same for an unblocked enemy pawn", (4, 8), storm, 12, smooth=2),
    Term("storm_blocked", "By its rank", (8,), lambda rank: (-20 * (rank == 2), 0), 12),
]

PRESSURE = [
    listed("pressure_base", "By whether we have a queen", [(-130, -20), (-20, 10)], 40),
    by_officer("pressure_attacker", "One that attacks the king's zone", [(22, 5)] * 4, 15),
    by_officer("pressure_square", "For each square that it attacks there", [(10, 2)] * 4, 8),
    by_officer("pressure_safe_check", "A safe check", [(95, 10), (50, 20), (85, 15), (55, 30)], 25),
    by_officer("pressure_unsafe_check", "An unsafe one", [(15, 5)] * 3 + [(5, 5)], 12),
    single("pressure_weak_square", "In the zone, and defended by king or queen at most", 24, 5),
    single("pressure_nearby", "For each attack in or next to the zone", 4, 1, 4),
    single("pressure_defended", "A square of the zone that a minor piece defends", -8, -2, 6),
    Term(
        "pressure_shelter",
        "By the rank of each pawn before the king",
        (8,),
        lambda rank: (-shelter(0, rank)[0], 0),
        spread=12,
    ),
]

TERMS = MATERIAL + PAWNS + PIECES + THREATS + KINGS + PRESSURE
