"""Trees typed as text."""

import random
import re

import pytest

import bestmove
from support.trees import TEXTBOOK

FORMS = [
    "[[3,12,8],[2,4,6],[14,5,2]]",
    "tree = [\n  (3, 12, 8),  # left\n  (2, 4, 6),\n  (14, 5, 2,),\n]",
    "/* the\nslide */\nconst tree = [[3, 12, 8], // left\n [2, 4, 6], [14, 5, 2]];",
    "[3, 12, 8], [2, 4, 6], [14, 5, 2]",
    "Exercise 5.2\n[[3 12 8]\n [2 4 6]\n [14 5 2]]",
    "```python\n[[3.0, +12, 8e0], [2, 8/2, 6], [14, 5, 2]]\n```",
    "; Lisp\n'((3 12 8) ; left\n (2 4 6) (14 5 2))",
    "(A (B 3 12 8) (C 2 4 6) (D (x 14) (y 5) (z 2)))",
    "(max (min 3 12 8) (min 2 4 6) (min 14 5 2))",
    "['A', ['B', ('e', 3), ('f', 12), ('g', 8)], ('C', [2, 4, 6]), ['D', 14, 5, 2]]",
    "{'name': 'A', 'children': [[3, 12, 8], {children: [2, 4, 6], value: None}, [14, 5, 2]]}",
    "{'A': ['B', 'C', 'D'], 'B': [3, 12, 8], 'C': [2, 4, 6], 'D': [14, 5, 2]}",
    "{“B”: [3, 12, 8], “C”: [2, 4, 6], “D”: [14, 5, 2]}",
    "{'A': {'B': {'e': 3, 'f': 12, 'g': 8}, 'C': [2, 4, 6], 'D': [14, 5, 2]}}",
    "graph = {'B': [3, 12, 'g'], 'A': ['B', 'C', 'D'], 'g': [], 'C': ['x', 4, 6],\n"
    "  'D': [14, 5, 'x']}\nvalues = {'g': 8, 'x': 2}",
    "root: A\nA: B C D\nB: 3 12 8\nC: 2 4 6\nD: 14 5 z\nz: 2",
    "My tree\nA -> B, C\nA -> D\nB -> 3, 12, 8\nC -> 2, 4, 6\nD -> 14, 5, 2",
    "A = [B, C, D]\nB = [3, 12, 8]\nC = [2, 4, 6]\nD = [14, 5, 2]",
    "A\n  B\n    3\n    12\n    8\n  C: 2 4 6\n  D: [14, 5, 2]",
    "Exercise\n\nA (max)\n\tB\n\t\te = 3\n\t\tf = 12\n\t\tg = 8\n\tC\n\t\t2 4 6\n\tD: 14, 5, 2",
    "A\n- B\n  - e 3\n  - f 12\n  - g 8\n- C\n  - 2\n  - 4\n  - 6\n- D\n  - x (14)\n  - 5\n  - 2",
    "1. B: 3 12 8\n2. C: 2 4 6\n3. D: 14 5 2",
    "* MAX\n** MIN: 3 12 8\n** MIN: 2 4 6\n** MIN D: 14 5 2",
    "A\n├── B\n│   ├── 3\n│   ├── 12\n│   └── 8\n├── C: 2 4 6\n└── D\n"
    "    ├── 14\n    ├── 5\n    └── 2",
    "3 12 8 | 2 4 6 | 14 5 2",
    "Leaves: | 3, 12, 8 | 2, 4, 6 | 14, 5, 2 |",
    "3,12,8; 2,4,6; 14,5,2;",
    "3;12;8\n2;4;6\n14;5;2",
    "Scores,,\n,,\n3,12,8\n2,4,6\n14,5,2",
    "3 12 8 |\n2 4 6 | 14 5 2",
    "Tree\n 3\t12\t8\n 2\t4\t6\n14\t5\t2",
]


def shape(tree):
    return [shape(child) for child in tree["children"]] if "children" in tree else tree["value"]


def read(text, **fields):
    return shape(bestmove.search_tree(text, include=["tree"], **fields).tree)


@pytest.mark.parametrize("text", FORMS)
def test_every_form_of_the_textbook_tree_gives_its_answer(search_tree, text):
    from_windows = "\ufeff# a comment\r\n\r\n" + text.replace("\n", " \r\n\r\n") + "\r\n"
    for saved in (text, from_windows, text.replace(" ", "\u00a0")):
        answer = search_tree(saved, include=["tree"])
        assert shape(answer.tree) == TEXTBOOK
        assert (answer.value, answer.best_move, answer.comparisons.with_pruning) == (3, 0, 7)


@pytest.mark.parametrize(
    "text",
    [
        "3 12 8 2 4 6 14 5 2",
        "3;12;8;2;4;6;14;5;2",
        "3, 12, 8, 2,\n4, 6, 14, 5, 2",
        "value\n3\n12\n8\n2\n4\n6\n14\n5\n2",
        " 3\n12\n 8\n 2\n 4\n 6\n14\n 5\n 2",
        "values = [3, 12, 8, 2, 4, 6, 14, 5, 2]",
        "3 12 8 | 2 4 6 | 14 5 2",
    ],
)
def test_a_row_of_leaves_takes_its_shape_from_branching(text):
    assert read(text, branching=3) == TEXTBOOK


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("−7", -7),
        ("[∞, −∞, float('-inf'), -float(\"inf\"), math.inf]", ["inf", *["-inf"] * 3, "inf"]),
        ("A\n  -3\n  −4\n  b: –5\n  -inf", [-3, -4, -5, "-inf"]),
        ("1 2 | 3 4 || 5 6 | 7", [[[1, 2], [3, 4]], [[5, 6], [7]]]),
        ("{1: [2, 3], 2: 10, 3: [4], 4: 20}", [10, [20]]),
        ("1: 2 3\n2: 10\n3: 4 5\n4: 20\n5: 30", [10, [20, 30]]),
        ("[{'name': 'a # b', 'value': 1}]", [1]),
        ("- -3\n- 4", [-3, 4]),
        ("5\n  1\n  20", [1, 20]),
    ],
)
def test_other_trees(text, tree):
    assert read(text) == tree


def test_an_outline_gives_players_probabilities_and_estimates():
    text = "safe: 6\ngamble (chance): 1\n  heads (1/3): 30\n  tails (p = 2/3, max)\n    -3\n    -6"
    assert bestmove.search_tree(text).value == 8
    assert bestmove.search_tree(text, depth=1).best_move_name == "safe"


def test_long_json_text_reads_as_short_text_does():
    text = "[" + "[1, 2], " * 3000
    assert read(text + "[3]]") == read(text + "(3,),]") == [[1, 2]] * 3000 + [[3]]


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("[[3, 5],\n [2, 9]", 1, 1, "never closed"),
        ("[[3, 5]],\n [2, 9]]", 2, 8, "outside"),
        ("[[3, 5]]\n[2, 9]", 2, 1, "second tree"),
        ("[[3, 5),\n [2, 9]]", 1, 7, '"]"'),
        ("[[3, 5],\r\n [2,, 9]]", 2, 5, "expected a value"),
        ("[[3, 5], []]", 1, 10, "empty"),
        ("[[3, 5x]]", 1, 6, '"5x"'),
        ("[[nan, 5]]", 1, 3, '"nan"'),
        ("[[x, 5], [2, 9]]", 1, 3, '"x"'),
        ("[9007199254740993]", 1, 2, "exactly"),
        ("[1/0]", 1, 2, "exactly"),
        ("[3 5; 2 9]", 1, 5, '";"'),
        ("{'childs': [1]}", 1, 2, '"children"'),
        ("{'A': ['B', 'C'], 'B': 1}", 1, 13, '"C" has no value'),
        ("A: B\nB: C\nC: A", 3, 4, '"A" -> "B" -> "C" -> "A"'),
        ("A: B C\nB: 1\nC: 2\nD: 3", 4, 1, "one root"),
        ("A\n    B: 1\n  C: 2", 3, 3, "indentation"),
        ("A\n  B: 1\n  C", 3, 3, "needs a value"),
        ("A\n  B: 1,5\n  C: 2", 2, 7, "comma"),
        ("A\n  B: 1\n  - C: 2", 3, 5, "bullet"),
        ("A: B C\nB: 1\nC: 2,5", 3, 5, "comma"),
        ("l 2 3\n4 5 6", 1, 1, '"l"'),
        ('[["?", 5], ["x", 9], [1]]', 1, 13, '"x"'),
        ('["N/A", 5, 9]', 1, 2, '"N/A"'),
        ("MIN\n[[3, 5], [2, 9]]", 1, 1, '"root"'),
        ("#DIV/0!,12,8\n2,4,6", 1, 1, "#DIV/0!"),
        ("3,12,8\n2,,6", 2, 3, "missing"),
        ("3 5; 2 9\n1 2; 0 4", 1, 4, "groups"),
        ("3 12 8 2", 1, 1, "branching"),
        ("3,5 1,5 | 2 9", 1, 2, "comma"),
        ("3 5 | 2 9\n1 2 | 0 4", 2, 1, "new group"),
        ("3 5 | | 2 9", 1, 6, "no leaves"),
    ],
)
def test_an_error_gives_its_line_and_column(text, line, column, words):
    with pytest.raises(bestmove.InvalidTreeError) as refusal:
        bestmove.search_tree(text)
    assert f"line {line}, column {column}:" in refusal.value.detail
    assert words in refusal.value.detail


def test_a_small_map_cannot_stand_for_a_vast_tree():
    for levels, leaf in [(60, "x"), (16, "x" * 100_000)]:
        doubling = "\n".join(f"n{level}: n{level + 1} n{level + 1}" for level in range(levels))
        with pytest.raises(bestmove.TooLargeError, match="map of names"):
            bestmove.search_tree(f"{doubling}\nn{levels}: {leaf}\n{leaf}: 1")


def test_damaged_text_gives_an_answer_or_an_error_with_a_place():
    rng = random.Random(3)
    pieces = [*"[](){}:,;|#'\"\\/-+=*. \t\n\r\0é∞−٣²│└", "->", "inf", "1e999", "chance", "A", "0"]
    answered = 0
    for _ in range(4000):
        text = rng.choice(FORMS)
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(text))
            text = text[:at] + rng.choice(["", *pieces]) + text[at + rng.choice([0, 0, 1, 3, 99]) :]
        try:
            bestmove.search_tree(text, branching=rng.choice([None, None, None, 3]))
            answered += 1
        except bestmove.Error as error:
            detail = error.detail
        else:
            continue
        assert re.search(r"line \d+|the (node|root)|branching|chance", detail, re.I), text
    assert answered > 200
