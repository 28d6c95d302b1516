"""A document for pdfLaTeX, in which each picture is a `tikzpicture` that can be copied alone."""

import re
import unicodedata

from bestmove.trees.pictures.shapes import Document, Label, Line, Outline, Picture, Point, Shape

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
_SYMBOLS = {"≤": "leq", "≥": "geq", "∞": "infty", "·": "cdot", "…": "ldots", "×": "times"}
_GREEK = re.compile(
    "GREEK (?:SMALL LETTER (?!OMICRON)([A-Z]+)"
    "|CAPITAL LETTER (GAMMA|DELTA|THETA|LAMDA|XI|PI|SIGMA|UPSILON|PHI|PSI|OMEGA))"
)
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
_ACCENTS = dict(zip(_MARKS, "`'^~=u.\"rHvc", strict=True))
_ACCENTED = re.compile(f"[A-Za-z][{_MARKS}]")
_LETTERS = "ß\u0131øØæÆœŒłŁ–—\u2018\u2019“”"
"""Those beyond ASCII that LaTeX's basic fonts have."""


def draw_tikz(document: Document) -> str:
    paper, margin = document.paper, document.margin
    geometry = f"paperwidth={paper.x:.1f}bp,paperheight={paper.y:.1f}bp,margin={margin}bp"
    pictures = "\n\n".join(map(_picture, document.pictures))
    return rf"""% {_escape(document.title)}
\RequirePackage{{fix-cm}}
\documentclass{{article}}
\usepackage[{geometry}]{{geometry}}
\usepackage{{tikz}}
\usepackage[hidelinks]{{hyperref}}
\pagestyle{{empty}}
\begin{{document}}
\centering

{pictures}

\end{{document}}
"""


def _picture(picture: Picture) -> str:
    lines = [
        r"\begin{tikzpicture}[x=1bp, y=-1bp, inner sep=0, line join=round]",
        rf"\useasboundingbox (0,0) rectangle {_at(Point(picture.width, picture.height))};",
        *map(_shape, picture.shapes),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def _shape(shape: Shape) -> str:
    if isinstance(shape, Label):
        return _label(shape)
    pen = f"line width={shape.thickness:.2f}bp, {'dashed' if shape.dashed else 'line cap=round'}"
    if isinstance(shape, Line):
        return (
            rf"\draw[draw={_colour(shape.colour)}, {pen}] {_at(shape.start)} -- {_at(shape.end)};"
        )
    paint = f"draw={_colour(shape.paint.outline)}, fill={_colour(shape.paint.fill)}"
    return rf"\draw[{paint}, {pen}] {_path(shape)};"


def _path(outline: Outline) -> str:
    (x, y), (dx, dy) = outline.centre, outline.half
    if outline.form == "ellipse":
        return f"{_at(outline.centre)} ellipse [x radius={dx:.1f}bp, y radius={dy:.1f}bp]"
    if outline.form == "box":
        corners = f"{_at(Point(x - dx, y - dy))} rectangle {_at(Point(x + dx, y + dy))}"
        return f"[rounded corners={outline.rounding:.1f}bp] {corners}"
    return " -- ".join([*map(_at, outline.corners), "cycle"])


def _label(label: Label) -> str:
    size, weight = f"{max(label.size, 0.1):.1f}", r"\bfseries" if label.bold else ""
    font = rf"\sffamily{weight}\fontsize{{{size}}}{{{size}}}\selectfont"
    text = _escape(label.text)
    if label.link:
        address = re.sub("[#%&]", r"\\\g<0>", label.link)
        text = rf"\href{{{address}}}{{{text}}}"
    style = f"anchor={_ANCHORS[label.anchor]}, text={_colour(label.colour)}, font={font}"
    return rf"\node[{style}] at {_at(label.baseline)} {{{text}}};"


def _at(point: Point) -> str:
    return f"({point.x:.1f},{point.y:.1f})"


def _colour(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _escape(text: str) -> str:
    return "".join(map(_letter, unicodedata.normalize("NFC", text)))


def _letter(letter: str) -> str:
    """One that the basic fonts lack is shown by its number, so that the file always compiles."""
    if letter in "#%&":
        return f"\\{letter}"
    if letter in '\\{}$^_~<>|"`':  # Only the typewriter font has all of ASCII.
        return rf"{{\mdseries\ttfamily\symbol{{{ord(letter)}}}}}"
    if letter in "-'":  # Two would make a ligature.
        return f"{letter}{{}}"
    if letter.isascii() or letter in _LETTERS:
        return letter
    if letter == "−":
        return "$-$"
    if letter in _SYMBOLS:
        return rf"$\{_SYMBOLS[letter]}$"
    if _ACCENTED.fullmatch(parts := unicodedata.normalize("NFD", letter)):
        return f"\\{_ACCENTS[parts[1]]}{{{parts[0]}}}"
    if greek := _GREEK.fullmatch(unicodedata.name(letter, "")):
        name = greek[1].lower() if greek[1] else greek[2].title()
        return rf"$\{name.replace('amda', 'ambda')}$"
    return f"[U+{ord(letter):04X}]"
