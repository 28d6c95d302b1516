"""Chess. Positions are FEN and moves are UCI, such as "e2e4" or "e7e8q"."""

import functools
import re
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from bestmove.errors import InvalidPositionError
from bestmove.reference.rules import Checks, Rules, Wins

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
MATE = 100_000
DRAW_PLIES = 100
SHIPPED_PIECES = 4
VALUES = {"p": 100, "n": 300, "b": 300, "r": 500, "q": 900, "k": 0}

Board = dict[str, str]
"""The occupied squares, such as {"e1": "K"}. White's pieces are capitals."""

FILES, RANKS = "abcdefgh", "12345678"
STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
STEPS = {
    "n": JUMPS,
    "b": DIAGONAL,
    "r": STRAIGHT,
    "q": STRAIGHT + DIAGONAL,
    "k": STRAIGHT + DIAGONAL,
}

FEN = re.compile(
    r"((?:[1-8pnbrqkPNBRQK]+/){7}[1-8pnbrqkPNBRQK]+)"
    r"(?: ([wb])(?: ([KQkqA-Ha-h]+|-)(?: ([a-h][36]|-)(?: (\d+)(?: (\d+))?)?)?)?)?"
    r"(?: ?;.*| [a-z]\w.*)?"
)

CASTLINGS = {"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}
"""The functions here write castling as the king taking its rook. Chess writes the king's move."""


class Position(NamedTuple):
    """All that must be equal for a position to count as repeated."""

    pieces: tuple[tuple[str, str], ...]
    white_to_move: bool
    castling: frozenset[str]
    """The squares of the rooks that have the right."""
    en_passant: str | None
    """Set only if the capture is legal."""


class State(NamedTuple):
    position: Position
    earlier: tuple[Position, ...]
    reversible_plies: int
    move_number: int


@functools.cache
def shifted(square: str, right: int, up: int) -> str | None:
    file, rank = FILES.index(square[0]) + right, RANKS.index(square[1]) + up
    return FILES[file] + RANKS[rank] if 0 <= file < 8 and 0 <= rank < 8 else None


def attacks(board: Board, square: str, piece: str) -> Iterator[str]:
    """The squares that `piece` would attack from `square`."""
    kind = piece.lower()
    up = 1 if piece.isupper() else -1
    for step in [(-1, up), (1, up)] if kind == "p" else STEPS[kind]:
        target = shifted(square, *step)
        while target:
            yield target
            slides_on = kind in "brq" and target not in board
            target = shifted(target, *step) if slides_on else None


def is_attacked(board: Board, square: str, white: bool) -> bool:
    """Whether a piece of this colour on `square` would attack an enemy of its own kind."""
    return any(
        board.get(target) == piece.swapcase()
        for piece in ("PNBRQK" if white else "pnbrqk")
        for target in attacks(board, square, piece)
    )


def king_of(board: Board, white: bool) -> str:
    return next(square for square, piece in board.items() if piece == ("K" if white else "k"))


def in_check(board: Board, white: bool) -> bool:
    return is_attacked(board, king_of(board, white), white)


def is_castling(board: Board, move: str) -> bool:
    return board[move[:2]] + board.get(move[2:4], "") in ("KR", "kr")


def castled(king: str, rook: str) -> tuple[str, str]:
    """Where the two end."""
    return ("g" + king[1], "f" + king[1]) if rook > king else ("c" + king[1], "d" + king[1])


def may_castle(board: Board, king: str, rook: str) -> bool:
    """Both ways are clear of other pieces, and the king's is not attacked."""
    kings_way, rooks_way = (
        [file + king[1] for file in FILES if min(ends)[0] <= file <= max(ends)[0]]
        for ends in zip((king, rook), castled(king, rook), strict=True)
    )
    return board.keys().isdisjoint({*kings_way, *rooks_way} - {king, rook}) and not any(
        is_attacked(board, square, board[king] == "K") for square in kings_way
    )


def pawn_moves(board: Board, square: str, en_passant: str | None) -> Iterator[str]:
    white = board[square].isupper()
    up, home = (1, "2") if white else (-1, "7")
    targets = [
        target
        for target in attacks(board, square, board[square])
        if target == en_passant or (target in board and board[target].isupper() != white)
    ]
    for steps in (1, 2) if square[1] == home else (1,):
        ahead = shifted(square, 0, steps * up)
        if ahead is None or ahead in board:
            break
        targets.append(ahead)
    for target in targets:
        for promotion in "qrbn" if target[1] in "18" else [""]:
            yield square + target + promotion


def candidate_moves(board: Board, position: Position) -> Iterator[str]:
    """The legal moves, and those that would be but for leaving the king in check."""
    white = position.white_to_move
    for square, piece in board.items():
        if piece.isupper() != white:
            continue
        if piece in "Pp":
            yield from pawn_moves(board, square, position.en_passant)
            continue
        for target in attacks(board, square, piece):
            if target not in board or board[target].isupper() != white:
                yield square + target
    for rook in position.castling:
        if board[rook].isupper() == white and may_castle(board, king_of(board, white), rook):
            yield king_of(board, white) + rook


def moved(board: Board, move: str) -> Board:
    origin, target, promotion = move[:2], move[2:4], move[4:]
    after = dict(board)
    piece = after.pop(origin)
    if is_castling(board, move):
        king_to, rook_to = castled(origin, target)
        rook = after.pop(target)
        return after | {king_to: piece, rook_to: rook}
    after[target] = (promotion.upper() if piece.isupper() else promotion) or piece
    if piece in "Pp" and origin[0] != target[0] and target not in board:
        del after[target[0] + origin[1]]
    return after


@functools.lru_cache(maxsize=4096)
def legal_moves(position: Position) -> tuple[str, ...]:
    board = dict(position.pieces)
    moves = sorted(candidate_moves(board, position))
    return tuple(move for move in moves if not in_check(moved(board, move), position.white_to_move))


def make_position(
    board: Board, white: bool, castling: frozenset[str], skipped: str | None
) -> Position:
    """`skipped` is the square that a pawn has just passed over."""
    pawn = "P" if white else "p"
    capturable = skipped is not None and any(
        board.get(origin) == pawn and not in_check(moved(board, origin + skipped), white)
        for origin in attacks(board, skipped, pawn.swapcase())
    )
    return Position(tuple(sorted(board.items())), white, castling, skipped if capturable else None)


def insufficient_material(position: Position) -> bool:
    """At most one knight, or only bishops on one colour of square."""
    others = {square: piece.lower() for square, piece in position.pieces if piece not in "Kk"}
    shades = {(FILES.index(file) + RANKS.index(rank)) % 2 for file, rank in map(tuple, others)}
    kinds = list(others.values())
    return kinds == ["n"] or (set(kinds) <= {"b"} and len(shades) <= 1)


def san_without_check(position: Position, move: str) -> str:
    board = dict(position.pieces)
    origin, target, promotion = move[:2], move[2:4], move[4:]
    piece = board[origin].upper()
    if is_castling(board, move):
        return "O-O" if target > origin else "O-O-O"
    if piece == "P":
        capture = "" if origin[0] == target[0] else origin[0] + "x"
        return capture + target + (promotion and "=" + promotion.upper())
    alike = [
        m[:2] for m in legal_moves(position) if m[2:] == target and board[m[:2]] == board[origin]
    ]
    hint = next(h for h in ("", *origin, origin) if sum(h in square for square in alike) == 1)
    return piece + hint + ("x" if target in board else "") + target


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise InvalidPositionError(otherwise, "position")


def read_board(placement: str) -> Board:
    rows = re.sub(r"\d", lambda gap: "." * int(gap[0]), placement).split("/")
    require(all(len(row) == 8 for row in rows), "Each rank must have 8 squares.")
    require(placement.count("K") == placement.count("k") == 1, "Each side must have one king.")
    require("p" not in (rows[0] + rows[7]).lower(), "No pawn can be on the first or last rank.")
    return {
        file + rank: piece
        for rank, row in zip(reversed(RANKS), rows, strict=True)
        for file, piece in zip(FILES, row, strict=True)
        if piece != "."
    }


def rights_by_letter(board: Board) -> dict[str, str]:
    """The rook that each letter of a FEN could name: by its file, or as a wing's outer one."""
    rooks: dict[str, str] = {}
    for white, rank, case in ((True, "1", str.upper), (False, "8", str.lower)):
        king = king_of(board, white)
        at_home = [file + rank for file in FILES if board.get(file + rank) == case("r")]
        if king[1] == rank and at_home:
            rooks |= {case(rook[0]): rook for rook in at_home}
            rooks |= {case("k"): at_home[-1]} if at_home[-1] > king else {}
            rooks |= {case("q"): at_home[0]} if at_home[0] < king else {}
    return rooks


def write_rights(board: Board, castling: frozenset[str]) -> str:
    letters = {rook: letter for letter, rook in rights_by_letter(board).items()}
    in_order = sorted(sorted(castling, reverse=True), key=lambda rook: rook[1])
    return "".join(letters[rook] for rook in in_order)


def check_en_passant(board: Board, white: bool, skipped: str | None) -> None:
    if skipped:
        ranks = "567" if white else "432"
        found = "".join(board.get(skipped[0] + rank, ".") for rank in ranks)
        require(
            skipped[1] == ranks[1] and found == ("p.." if white else "P.."),
            "En passant needs a pawn that has just moved two squares.",
        )


def write_board(board: Board) -> str:
    rows = ["".join(board.get(file + rank, ".") for file in FILES) for rank in reversed(RANKS)]
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(rows))


TRICKY = [
    "r3k2r/1pp2pp1/2n3b1/p2pP2p/P2Pp2P/2B3N1/1PP2PP1/R3K2R w KQkq d6 0 12",  # castling
    "6k1/p1p1p1p1/8/1P1P1P1P/p1p1p1p1/8/1P1P1P1P/6K1 w - - 0 1",  # en passant
    "8/2p2p2/8/KP2P2r/R2p2pk/8/2P2P2/8 w - - 0 1",  # en passant that uncovers a check
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1",  # promotions
    "7k/8/8/3Q4/8/2K5/8/6R1 w - - 88 70",  # mates, stalemates and the fifty-move rule
    "8/8/2k5/n7/5B2/3K4/4P3/8 b - - 0 1",  # too little material
    "8/8/8/8/2k5/8/1P6/K7 b - - 95 80",  # positions that recur with another move count
]


class Chess(Rules):
    name = "chess"
    sides = ("white", "black")
    wins = Wins(faster_is_better=True)
    draw_plies = DRAW_PLIES
    checks = Checks(80, 60_000, [{}, *({"position": fen} for fen in TRICKY)], blunder=300)

    def start(self) -> State:
        return self.read(START)

    def read(self, text: str) -> State:
        fields = FEN.fullmatch(" ".join(text.replace("_", " ").split()))
        if fields is None:
            raise InvalidPositionError(f"Give a FEN, such as {START}.", "position")
        placement, mover, rights, en_passant, clock, number = fields.groups("")
        board, white = read_board(placement), mover != "b"
        castling = self.read_rights(board, rights.strip("-"))
        skipped = en_passant.strip("-") or None
        check_en_passant(board, white, skipped)
        require(not in_check(board, not white), "The side that is not to move is in check.")
        position = make_position(board, white, castling, skipped)
        return State(position, (), int(clock or 0), max(1, int(number or 1)))

    def read_rights(self, board: Board, letters: str) -> frozenset[str]:
        rooks = rights_by_letter(board)
        require(set(letters) <= rooks.keys(), "Castling needs its king and rook.")
        castlings = {king_of(board, letter.isupper()) + rooks[letter] for letter in letters}
        self.check_castlings(letters, castlings)
        return frozenset(move[2:] for move in castlings)

    def check_castlings(self, letters: str, castlings: set[str]) -> None:
        require(
            set(letters) <= set("KQkq") and castlings <= CASTLINGS.keys(),
            'Chess has no such castling. For a position of Chess960, use the game "chess960".',
        )

    def write(self, state: State) -> str:
        pieces, white, castling, en_passant = state.position
        placement, rights = write_board(dict(pieces)), write_rights(dict(pieces), castling)
        fields = [placement, "w" if white else "b", rights or "-", en_passant or "-"]
        return f"{' '.join(fields)} {state.reversible_plies} {state.move_number}"

    def to_move(self, state: State) -> str:
        return "white" if state.position.white_to_move else "black"

    def moves(self, state: State) -> list[str]:
        if insufficient_material(state.position):
            return []
        spellings = self.spellings(state.position)
        return sorted(spellings.get(move, move) for move in legal_moves(state.position))

    def spellings(self, position: Position) -> dict[str, str]:
        """How the castlings that still have their right are written."""
        return {move: text for move, text in CASTLINGS.items() if move[2:] in position.castling}

    def read_move(self, position: Position, text: str) -> str:
        return next(
            (move for move, spelt in self.spellings(position).items() if spelt == text), text
        )

    def play(self, state: State, move: str) -> State:
        board, white = dict(state.position.pieces), state.position.white_to_move
        move = self.read_move(state.position, move)
        origin, target = move[:2], move[2:4]
        pawn = board[origin] in "Pp"
        double_step = pawn and abs(int(origin[1]) - int(target[1])) == 2
        skipped = origin[0] + ("3" if white else "6") if double_step else None
        castling = frozenset(
            rook
            for rook in state.position.castling - {origin, target}
            if board[origin] + board[rook] not in ("KR", "kr")
        )
        reversible = is_castling(board, move) or (not pawn and target not in board)
        return State(
            position=make_position(moved(board, move), not white, castling, skipped),
            earlier=(*state.earlier, state.position) if reversible else (),
            reversible_plies=state.reversible_plies + 1 if reversible else 0,
            move_number=state.move_number + (not white),
        )

    def texts(self, state: State, line: Iterable[str]) -> list[str]:
        texts = []
        for move in line:
            text = san_without_check(state.position, self.read_move(state.position, move))
            state = self.play(state, move)
            pieces, white, *_ = state.position
            if in_check(dict(pieces), white):
                text += "+" if legal_moves(state.position) else "#"
            texts.append(text)
        return texts

    def utility(self, state: State, plies: int) -> int:
        pieces, white, *_ = state.position
        mated = in_check(dict(pieces), white) and not legal_moves(state.position)
        return -(MATE - plies) if mated else 0

    def estimate(self, state: State) -> int:
        """Plain material."""
        pieces, white, *_ = state.position
        return sum(
            VALUES[piece.lower()] * (1 if piece.isupper() == white else -1) for _, piece in pieces
        )

    def reversible_plies(self, state: State) -> int:
        return state.reversible_plies

    def can_claim_draw(self, state: State) -> bool:
        due = state.reversible_plies >= DRAW_PLIES or state.earlier.count(state.position) >= 2
        return due and bool(self.moves(state))

    def is_in_shipped_data(self, state: State) -> bool:
        return len(state.position.pieces) <= SHIPPED_PIECES and not state.position.castling

    def scatter(self, mover: str, waiter: str, rng: Random) -> str:
        turn, men = rng.choice("wb"), mover + waiter.lower()
        squares = rng.sample([file + rank for file in FILES for rank in RANKS], len(men))
        board = dict(zip(squares, men if turn == "w" else men.swapcase(), strict=True))
        return f"{write_board(board)} {turn}"
