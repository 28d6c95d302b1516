"""Writes a game, played or reviewed, as a record: PGN, or the same form in another game's notation.

All that the record had is kept. The command [%review] tells what a review has added, so that the
next can take it away: on a marked move it has the NAG and the variation's checksum, and on the last
move it says that the first [%eval] of each move so far is the review's.
"""

import re
import zlib
from collections.abc import Iterator, Mapping

from bestmove._core import games as core
from bestmove.games.answers import ReviewAnswer, ReviewedMove
from bestmove.games.catalog import (
    Listing,
    complete_options,
    find_game,
    game_named,
    options_of,
    start_game,
)
from bestmove.games.notation import moves_text
from bestmove.games.python.custom import has_notation
from bestmove.games.requests import GameRequest
from bestmove.games.run import set_up
from bestmove.records.header import Header
from bestmove.records.lines import Line, Numbering, Ply, play_line, read_words, wrap, write_line
from bestmove.records.splitting import TAGGED_FORMATS, first_record

VARIATION_PLIES = 8
NAGS = {"inaccuracy": "$6", "mistake": "$2", "blunder": "$4"}

_REVIEW = r"\[%review((?: [$\w]+)*)\]"
_OURS = re.compile(rf"(?:\[%eval [^][]*\]\s*(?:{_REVIEW})?|{_REVIEW})\s*")


def annotate(
    name: str, request: GameRequest, answer: ReviewAnswer, columns: Mapping[str, object] = {}
) -> str:
    """The request's record, with each move's value, its judgement and any better line."""
    game, moves = find_game(name), moves_text(request.moves, "moves")
    text = moves if isinstance(moves, str) else ""
    position = set_up(name, request)
    record, start = position.read_record(text), position.first_notation()

    header = Header(first_record(text), columns)
    result = _result(game, position, header.tags.get("Result"), record.result)
    header.correct("Result", result)
    _state_the_rules(header, game, options_of(game, request.options, text), start)

    line = play_line(position, 0, record.moves if text else moves, record.notes)
    _remove_review(line.plies)
    _add_review(line.plies, game, set_up(name, request), answer.moves)
    parts = write_line(line, game.conventions.move_number(start), _numbering(game))
    return f"{header}\n{wrap([*parts, result])}\n\n"


def write_game(
    name: str,
    request: GameRequest,
    result: str,
    players: Mapping[str, str],
    tags: Mapping[str, object],
) -> str:
    """A list of moves, with the winning side or "draw", and each side's player."""
    game, position = find_game(name), set_up(name, request)
    start, sides = position.first_notation(), game.info.sides
    white, black = reversed(sides) if sides[0] == "black" else sides
    written = _written_result(game, result)
    named = {"White": players[white], "Black": players[black], "Result": written}
    header = Header(first_record(""), {**tags, **named})
    _state_the_rules(header, game, options_of(game, request.options, ""), start)
    line = play_line(position, 0, moves_text(request.moves, "moves"))
    parts = write_line(line, game.conventions.move_number(start), _numbering(game))
    return f"{header}\n{wrap([*parts, written])}\n\n"


def numbered(game: Listing, moves: list[ReviewedMove]) -> Iterator[tuple[str, ReviewedMove]]:
    """Each move with its number, as a record has it."""
    first = game.conventions.move_number(moves[0].position) if moves else 1
    numbers = _numbering(game).count(first, (move.to_move for move in moves))
    return ((label, move) for (_, label), move in zip(numbers, moves, strict=True))


def show_value(game: Listing, move: ReviewedMove) -> str:
    """The value after a move for the side that starts: #3 for a mate to come, nothing after it."""
    value = move.value if move.to_move == game.info.sides[0] else -move.value
    if (plies := game.conventions.plies_to_mate(value)) is None:
        return f"{value / 100:.2f}" if game.conventions.hundredths else f"{value or 0:g}"
    moves = plies // 2
    return f"#{moves if value > 0 else -moves}" if moves else ""


def _numbering(game: Listing) -> Numbering:
    return Numbering(game.info.sides[0], repeats="pdn" not in game.conventions.formats)


def _written_result(game: Listing, result: str | None) -> str:
    return {None: "*", "draw": "1/2-1/2", game.info.sides[0]: "1-0"}.get(result, "0-1")


def _result(game: Listing, end: core.Position, *stated: str | None) -> str:
    """The first that is stated and that the game can read, unless the board bears another out."""
    on_board = _written_result(game, end.result())
    results = []
    for written in filter(None, stated):
        text = re.sub(r"\s", "", written).replace("½", "1/2").replace("\N{EN DASH}", "-")
        text = "1/2-1/2" if text == "1/2" else text
        if re.fullmatch(r"[\d/]+-[\d/]+", text) and read_words(end, text).result:
            results.append(text)
    return on_board if on_board in results or not results else results[0]


def _state_the_rules(header: Header, game: Listing, options: dict[str, int], start: str) -> None:
    """Adds the tags without which the record would be read as another game."""
    name, conventions = game.info.name, game.conventions
    has_format = not set(TAGGED_FORMATS).isdisjoint(conventions.formats)
    for tag, value in (conventions.tags if has_format else {"Variant": name}).items():
        header.tags[tag] = header.tags.get(tag) or value
    if game.variant_of and game_named(header.tags["Variant"]) != name:
        header.correct("Variant", conventions.tags["Variant"])
    if not has_format and options != complete_options(game.info, {}):
        header.tags["Options"] = ",".join(f"{key}={value}" for key, value in options.items())
    is_set_up = game.variant_of or "FEN" in header.tags or header.tags.get("SetUp") == "1"
    is_readable = not game.custom or has_notation(game.custom.rules)
    if is_set_up or (is_readable and start != start_game(name, options).notation()):
        header.tags |= {"SetUp": "1", "FEN": start}


def _add_review(
    plies: list[Ply], game: Listing, position: core.Position, moves: list[ReviewedMove]
) -> None:
    for move in reversed(moves):
        ply, added = plies[move.ply - 1], []
        if move.judgement:
            if (nag := NAGS[move.judgement]) not in ply.nags:
                ply.nags.append(nag)
                added.append(nag)
            better = play_line(position, move.ply - 1, move.pv[:VARIATION_PLIES])
            if better not in ply.notes:
                ply.notes.append(better)
                added.append(_checksum(better))
        commands = [f"[%eval {value}]"] if (value := show_value(game, move)) else []
        if added or move is moves[-1]:
            commands.append(f"[{' '.join(['%review', *added])}]")
        if commands:
            ply.notes.insert(0, f"{{{' '.join(commands)}}}")


def _remove_review(plies: list[Ply]) -> None:
    """Other programs join a move's comments, so ours may be a part of one."""
    is_reviewed = False
    for ply in reversed(plies):
        comments = [(i, note) for i, note in enumerate(ply.notes) if isinstance(note, str)]
        is_reviewed = is_reviewed or any(re.search(_REVIEW, note) for _, note in comments)
        for index, comment in comments if is_reviewed else ():
            if ours := _OURS.search(comment):
                rest = comment[: ours.start()] + comment[ours.end() :]
                ply.notes[index : index + 1] = [rest] if rest[1:-1].strip() else []
                added = (ours[1] or ours[2] or "").split()
                ply.nags = [nag for nag in ply.nags if nag not in added]
                ply.notes = [note for note in ply.notes if _checksum(note) not in added]
                break


def _checksum(note: str | Line) -> str:
    """It changes when the user adds to a variation, which is then theirs."""
    text = note if isinstance(note, str) else " ".join(write_line(note, 1, Numbering("")))
    return f"{zlib.crc32(text.encode()):08x}"
