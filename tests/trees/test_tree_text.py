"""Trees typed as text."""

import random
import re

import pytest

import bestmove
from support import ROOT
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
    "1. 3 12 8\n2. 2 4 6\n3. 14 5 2",
    "Rows\n1) 3, 12, 8\n2) 2, 4, 6\n3) 14, 5, 2",
    "1. B\n  1.1. 3\n  1.2. 12\n  1.3. 8\n2. 2 4 6\n3. 14 5 2",
    "3. 12. 8.\n2. 4. 6.\n14. 5. 2.",
    "{{3,12,8},{2,4,6},{14,5,2}}",
    "int tree[3][3] = {\n  {3, 12, 8},\n  {2, 4, 6},\n  {14, 5, 2,},\n};",
    "int[][] tree = new int[][] {{3, 12, 8}, {2, 4, 6}, {14, 5, 2}};",
    "vector<vector<int>> tree = {{3, 12, 8}, {2, 4, 6}, {14, 5, 2}};",
    "A\n|-- B\n|   |-- 3\n|   |-- 12\n|   `-- 8\n|-- C: 2 4 6\n`-- D: 14 5 2",
    "Min-max quiz (10 min)\nMAX moves first, then MIN\n[[3,12, 8], [2, 4, 6], [14, 5, 2]]",
    "A: 1\n B: 2\n  3\n  12\n  8\n C: 2 4 6\n D: 14 5 2",
    "max(min(3,12,8), min(2,4,6), min(14,5,2))",
    "Exercise 2\nv = MAX {\n  MIN {3, 12, 8},\n  MIN {2, 4, 6},\n  MIN {14, 5, 2}\n}",
    "max([min([3, 12, 8]), min([2, 4, 6]), min([14, 5, 2])])",
    "[min(3, 12, 8), min(2, 4, 6), min(14, 5, 2)]",
    "(max(min 3 12 8)(min 2 4 6)(min 14 5 2))",
    "MAX (root)\n  MIN (B): 3 12 8\n  MIN (C): 2 4 6\n  MIN (D): 14 5 2",
    "Scores\nA,B,C\n3,12,8\n2,4,6\n14,5,2",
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
        ("[100,200,300]", [100, 200, 300]),
        ("[[1,500], [2, 500]]", [[1, 500], [2, 500]]),
        ("100 200  50 | 003 012 008", [[100, 200, 50], [3, 12, 8]]),
        ("{{7}, 3}", [[7], 3]),
        ("A -> B, C\nB -> 1, 2\nB = 5\nC = 3", [[1, 2], 3]),
        ("- -3\n- 4", [-3, 4]),
        ("5\n  1\n  20", [1, 20]),
        ("max(3, 5)", [3, 5]),
        ("max(min(3, 5), -1)", [[3, 5], -1]),
        ("3\n4 5\n6 7 8", [[3], [4, 5], [6, 7, 8]]),
        ("3 |\n3 2 |\n3 5 2 9", [[3], [3, 2], [3, 5, 2, 9]]),
        ("A: 3\nB: 3 2\nC: 3 5 2 9", [3, [3, 2], [3, 5, 2, 9]]),
        ("MIN: 3 5\nMIN: 2 9 4", [[3, 5], [2, 9, 4]]),
        ("5\n  5 2", [5, 2]),
        ("My tree\n  'go left'\n    3 5", [[3, 5]]),
        ("A\n  go left\n    B: 3\n    C: 5", [[3, 5]]),
    ],
)
def test_other_trees(text, tree):
    assert read(text) == tree


def test_a_formula_names_its_own_players():
    assert bestmove.search_tree("min(max(3, 12), max(2, 4))").value == 4
    assert bestmove.search_tree("max(max(3, 12), min(2, 4))").value == 12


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
        ("3;12;8\n2;4,5;6", 2, 6, "decimal"),
        ("3 5\n2. 2 9", 2, 1, "numbered"),
        ("1. B\n  1.1 3\n  1.2 5\n2. C: 2 9", 2, 3, "line's number"),
        ("[[1,000, 2,500],[3,000, 400]]", 1, 4, "comma"),
        ("[[1,200, 2,500],[3,100, 400]]", 1, 4, "comma"),
        ("[[12,000],[3]]", 1, 5, "comma"),
        ("[1 200, 2 500]", 1, 3, "space"),
        ("(3,5 2,5)", 1, 3, "comma"),
        ("1\u202f200 | 2\u202f500", 1, 2, "space"),
        ("1'200 | 2'500", 1, 2, "apostrophe"),
        ("1,200, 2,500\n3,100, 400", 1, 2, "comma"),
        ('"3,5","1,5"\n"2,5","9,5"', 1, 3, "comma"),
        ("A\n  B: 1,200, 2,500\n  C: 4", 2, 7, "comma"),
        ("A: B C\nB: 1,200, 2,500\nC: 4", 2, 5, "comma"),
        ("{'A': ['B', 4], 'B': [1,200, 2,500]}", 1, 24, "comma"),
        ("A\n  B\n    E: 4\n     F: 7\n  C: 1", 4, 6, "sibling"),
        ("A\n  B\n    E: 4\n       F: 7\n  C: 1", 4, 8, "sibling"),
        ("A\n  - E 4\n   - F 7\n  - G 1", 3, 6, "sibling"),
        ("E: 4\n F: 7\nG: 1", 2, 2, "sibling"),
        ("A: B C\nB: 3 5\nC: 2 9\nB: 7 1", 4, 1, "twice"),
        ("A -> B, C\nB -> 3, 5\nC -> 2, 9\nB -> 7, 1", 4, 1, "twice"),
        ("A: B C\nB: 3 5\nC: 2\nB: 7", 4, 1, "twice"),
        ("{'A': ['B', 1], 'B': [3], 'B': [7]}", 1, 27, "twice"),
        ("{'A': {'B': 1, 'B': 2}}", 1, 16, "twice"),
        ("{'A': [1, 2], 1: 10, 2: 20}", 1, 8, "a value or a name"),
        ("root: B\nA: B C\nB: 3 5\nC: 2", 1, 7, "not the root"),
        ("A\n  B: [3, [5, 7]]\n  C: 2", 2, 6, "flat"),
        ("A: 3 5 | 2 9", 1, 8, "flat"),
        ("A: B (3, 5) (2, 9)\nB: 1", 1, 6, "flat"),
        ("A: B C\nB: 3,,5\nC: 1", 2, 6, "missing"),
        ("B: 3 5\n2 9\n1 4", 1, 1, "part of the tree"),
        ("safe: 6x\ngamble\n  a: 1\n  b: 2", 1, 7, '"6x"'),
        ("alpha = 4\n[[3, 5], [2, 9]]", 1, 1, "sets nothing"),
        ("isMax = False\n[[3, 5], [2, 9]]", 1, 3, "sets nothing"),
        ("int t[2][2] = {3, 5, 2, 9};", 1, 15, "rows"),
        ("{{3, 5], {2, 9}}", 1, 7, '"}"'),
        ("MAX      R\nMIN   P     Q     S\n     6 9   2 8   7 11", 2, 1, "a level to a line"),
        ("A\nB C\nD E F G\n3 5 | 2 9 | 1 2 | 0 4", 2, 1, "a level to a line"),
        ("MAX\n MIN MIN\n  3 5 2 9", 2, 2, "a level to a line"),
        ("Start\n  Left Right\n    3 5 2 9", 2, 3, "a level to a line"),
        ("Left    Right\n  3 5    2 9", 1, 1, "a level to a line"),
        ("MAX\n MIN\n  3 5   2 9", 3, 3, "a level to a line"),
        ("3\n3 2\n3 5 2", 2, 1, "a level to a line"),
        ("3 2\n3 5 2 9", 2, 1, "a level to a line"),
        ("Quiz\n0\n0 0\n3 5 | 2 9", 3, 1, "a level to a line"),
        ("    7\n 6   2   7\n6 9 2 8 7 11", 2, 2, "a level to a line"),
        ("MAX: 3\nMIN: 3 2", 2, 1, "a level to a line"),
        ("MAX 3\nMIN 3 2\nLeaves: 3 5 2 9", 3, 1, "a level to a line"),
        ("Level 1 (min): 0, 0\nLevel 2: 3, 5, 2, 9", 2, 1, "a level to a line"),
        ("max(min(3, 5) -1, 2)", 1, 15, "subtract"),
        ("A\n  B 3 5\n  C 2 9", 2, 3, "colon"),
        ("[[3,12,8],[2,4 6]]", 1, 15, "missing"),
        ("3 12,8 | 2,4,6", 1, 2, "missing"),
        ("    A\n   / \\\n  B   C\n / \\ / \\\n3  5 2  9", 2, 4, "slashes"),
        ("A\n / \\\n  3 5", 2, 2, "slashes"),
        ("  A\n┌─┴─┐\n3   5", 2, 1, "drawn"),
        ("(;GM[1]FF[4];B[pd](;W[dp])(;W[dd]))", 1, 1, "SGF"),
        ("(\n;FF[4]\n;B[pd]\n)", 1, 1, "SGF"),
        ('[Event "x"]\n\n1. e4 e5', 1, 1, "PGN"),
        ("max(min(3, 5), avg(2, 9))", 1, 16, '"avg"'),
        ("max(min(3, 5), min(2, 9)", 1, 4, "never closed"),
        ("[3, 5\0]", 1, 5, '"5<U+0000>"'),
    ],
)
def test_an_error_gives_its_line_and_column(text, line, column, words):
    with pytest.raises(bestmove.InvalidTreeError) as refusal:
        bestmove.search_tree(text)
    assert f"line {line}, column {column}:" in refusal.value.detail
    assert words in refusal.value.detail


@pytest.mark.parametrize(
    "text",
    [
        "MIN to move\n[[3, 5], [2, 9]]",
        "Exercise 4: the minimizer goes first\n3 5 | 2 9",
        "min moves first\nA\n  B: 3 5\n  C: 2 9",
        "Min to move\n  3 5\n  2 9",
        "A (MIN node)\n  B: 3 5\n  C: 2 9",
        "min_root = [[3, 5], [2, 9]]",
    ],
)
def test_words_about_the_first_player_must_agree_with_root(search_tree, text):
    with pytest.raises(bestmove.InvalidTreeError, match=r'line 1, .* Set "root" to "min"'):
        search_tree(text)
    assert search_tree(text, root="min").value == 5
    with pytest.raises(bestmove.InvalidTreeError, match='Set "root" to "max"'):
        search_tree(re.sub("(?i)min", "max", text), root="min")


@pytest.mark.parametrize("unit", [" 1\n", "(1)", "1|", "|\n"])
def test_text_that_would_be_slow_to_read_is_refused_before_it_is_read(unit):
    with pytest.raises(bestmove.TooLargeError, match="plain JSON"):
        bestmove.search_tree("A\n" + unit * 1_000_000)


@pytest.mark.parametrize("separator", [" ", ",", ", ", "\r\n"])
def test_a_plain_row_may_have_more_leaves_than_other_text(separator):
    leaves = [7, -2, 5, 1] * 2**16
    answer = bestmove.search_tree(separator.join(map(str, leaves)) + "\n", branching=4)
    assert answer.comparisons == bestmove.search_tree(leaves=leaves, branching=4).comparisons


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.2, which is Debian's, can match such a group wrongly."""
    for module in (ROOT / "service/bestmove/trees").rglob("*.py"):
        assert not re.search(r"(?<!\\)\)[*+?]\+", module.read_text(encoding="utf-8")), module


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
