"""The marker: against the reference's answers, and on what students really write."""

import itertools
import random

import pytest

import bestmove
from support.trees import TEXTBOOK, true_values

NAMED = "A\n  B: 3 12 8\n  C\n    D: 2\n    E: 4\n    F: 6"
NUMBERED = {
    "name": "1",
    "children": [
        {"name": "2", "children": [{"name": "4", "value": 3}]},
        {"name": "3", "children": [{"name": str(n), "value": n - 3} for n in (5, 6, 7)]},
    ],
}
CONVENTIONS = [
    {"algorithm": algorithm, "root": root, "fail": fail, "prune_on_equal": on_equal}
    for algorithm in ("alphabeta", "minimax", "pvs", "mtdf", "sss")
    for root in ("max", "min")
    for fail in ("soft", "hard")
    for on_equal in (True, False)
]


def random_tree(rng, depth, has_chance, is_root=True):
    if depth == 0 or (not is_root and rng.random() < 0.1):
        return rng.randint(-4, 6)
    count = rng.choice([1, 2, 2, 3, 3])
    children = [random_tree(rng, depth - 1, has_chance, False) for _ in range(count)]
    is_chance = has_chance and rng.random() < 0.3
    return {"player": "chance", "children": children} if is_chance else children


def random_request(seed, convention):
    rng = random.Random(seed)
    has_chance = seed % 7 == 0 and convention["algorithm"] in ("alphabeta", "minimax")
    window = {"alpha": -1, "beta": 3} if seed % 9 == 0 else {}
    return {"tree": random_tree(rng, rng.randint(1, 4), has_chance), **window, **convention}


def right_answers(solved):
    returns = {tuple(e.path): e.value for e in solved.trace if e.event in ("return", "recall")}
    inner = {tuple(event.path) for event in solved.trace if event.event == "enter"}
    return {
        "value": solved.value,
        "best_move": solved.best_move,
        "pruned": solved.pruned,
        "comparisons": solved.comparisons.with_pruning,
        "values": {path: returns[path] for path in sorted(inner)} | {(): solved.value},
    }


def planted_mistakes(solved, right, rng):
    """One of each kind: its field, the wrong answer, and its node."""
    yield "value", right["value"] + rng.choice([-1, 1]), []
    yield "comparisons", right["comparisons"] + rng.choice([-1, 1]), []
    path, value = rng.choice(list(right["values"].items()))
    yield "values", right["values"] | {path: value + rng.choice([-1, 1])}, list(path)
    if path:
        yield "values", right["values"] | {path: None}, list(path)
    visited = rng.choice([event.path for event in solved.trace if event.path])
    yield "pruned", [*right["pruned"], visited], visited
    if right["pruned"]:
        missed = rng.choice(right["pruned"])
        yield "pruned", [path for path in right["pruned"] if path != missed], missed
    truth = true_values(solved.tree)
    worse = [p[0] for p, value in truth.items() if len(p) == 1 and abs(value - truth[()]) > 1e-9]
    if worse := [move for move in worse if move != solved.best_move]:
        yield "best_move", rng.choice(worse), []


def check_against_the_reference(seed, convention):
    request = random_request(seed, convention)
    solved = bestmove.reference.search_tree(**request, include=["pruned", "trace", "tree"])
    right = right_answers(solved)
    assert bestmove.mark(**request, **right).to_dict() == {"correct": True, "mistake": None}
    for field, wrong, path in planted_mistakes(solved, right, random.Random(seed)):
        marked = bestmove.mark(**request, **right | {field: wrong})
        assert not marked.correct, (request, field, wrong)
        assert (marked.mistake.field, marked.mistake.path) == (field, path), (request, wrong)


def test_it_accepts_the_references_answers_and_finds_each_planted_mistake():
    for seed, convention in zip(range(1000), itertools.cycle(CONVENTIONS)):
        check_against_the_reference(seed, convention)


@pytest.mark.parametrize(
    ("tree", "answers"),
    [
        *[
            (TEXTBOOK, {"pruned": text})
            for text in ("1.1 1.2", "1.1,1.2", "1,1; 1,2", "[[1, 1], [1, 2]]", "(1,1) (1,2)")
        ],
        *[
            (TEXTBOOK, {"pruned": text})
            for text in ("1.1 and 1.2.", "1-1 & 1-2", "Leaf [1, 1], Leaf [1, 2].")
        ],
        (NUMBERED, {"pruned": "6, 7", "values": "1=3; 2=3; 3<=2"}),
        (NUMBERED, {"pruned": [[1, 1], [1, 2]], "values": {(): 3, 0: 3, 1: 2}}),
        ([3, [2, {"name": "No", "value": 4}]], {"pruned": "no"}),
        (TEXTBOOK, {"comparisons": "7 leaves"}),
        *[(NAMED, {"pruned": names}) for names in ("E, F", "e f", '["E", "F"]', ["E", [1, 2]])],
        ('A\n  B: 3\n  C\n    D: 2\n    "far left": 4', {"pruned": "far left"}),
        ([5, [1, [7, 8]]], {"pruned": [[1, 1, 0], [1, 1, 1]]}),
        ([5, [1, [7, 8]]], {"pruned": [[1, 1], [1, 1, 1]]}),
        *[([3, 5], {"pruned": nothing}) for nothing in ([], "None.", "no", "-", "[]", "{}")],
        *[
            (NAMED, {"values": text})
            for text in ("A=3; B=3; C<=2", "root: 3, 0: 3, [1] ≤ 2", '{"": 3, "b": 3, "C": "≤2"}')
        ],
        (NAMED, {"value": 3, "values": {"B": 3, 1: 2}}),
        ([[2.5], [1.5]], {"value": "2,5", "values": "0=2,5; 1=1,5"}),
        ([[-3], [-4]], {"value": "−3", "comparisons": "2.0", "best_move": "0.0"}),
        *[(NAMED, {"best_move": move}) for move in (0, "0", "B", " b ", "0 (B)", "Move B.", "[0]")],
        *[("(chance 1 2 4)", {"value": value}) for value in ("7/3", 2.33, 2.333)],
        ("(chance 1 2 4)", {"best_move": None}),
        (["-inf", "inf"], {"value": "∞"}),
        ([{"value": 4, "children": [1]}, 2], {"depth": 1, "value": 4, "values": {}}),
    ],
)
def test_an_answer_is_right_however_it_is_written(tree, answers):
    assert bestmove.mark(tree, **answers).mistake is None


@pytest.mark.parametrize(
    ("tree", "answers", "reason"),
    [
        (TEXTBOOK, {"value": "three"}, '"three", which is no number'),
        (TEXTBOOK, {"value": float("nan")}, "no number"),
        (TEXTBOOK, {"value": 3.001}, "returns 3"),
        (TEXTBOOK, {"value": ">=3"}, "exactly 3"),
        ([0.5, 0.501], {"value": 0.5}, "returns 0.501"),
        (TEXTBOOK, {"best_move": 1}, "Your move 1 is worth 2, but move 0 is worth 3"),
        (TEXTBOOK, {"best_move": 3}, "no move"),
        (NAMED, {"best_move": "0 (C)"}, "no move"),
        (TEXTBOOK, {"pruned": "and"}, "names no node"),
        (TEXTBOOK, {"best_move": "none"}, "no move"),
        (TEXTBOOK, {"comparisons": 9}, "Pruned leaves do not count"),
        (TEXTBOOK, {"pruned": [[1, 3]]}, "has no node"),
        (TEXTBOOK, {"pruned": [[-2, 1], [1, 2]]}, "has no node"),
        (TEXTBOOK, {"pruned": ",,"}, "names no node"),
        (TEXTBOOK, {"pruned": [[]]}, "every search starts there"),
        (TEXTBOOK, {"values": "3 2 2"}, "Write values as in"),
        (NAMED, {"pruned": "E, G"}, 'No node is called "G"'),
        ("(A (B 1) (B 2))", {"values": {"B": 1}}, "Several nodes"),
        ([5, [1, [7, 8]]], {"pruned": [[1, 1, 1]]}, "You kept MAX [1, 1]"),
        ([5, [1, [7, 8]]], {"values": {"1.1": 8}}, "You kept MAX [1, 1]"),
        ([[3], [3, 4]], {"pruned": []}, "cuts on a tie"),
        ([[3], [3, 4]], {"pruned": "1.1", "prune_on_equal": False}, "a tie does not cut"),
    ],
)
def test_a_wrong_answer_is_explained(tree, answers, reason):
    mistake = bestmove.mark(tree, **answers).mistake
    assert reason in mistake.reason
    assert not mistake.blank


@pytest.mark.parametrize("field", ["value", "best_move", "pruned", "comparisons", "values"])
@pytest.mark.parametrize("blank", [None, "", " "])
def test_a_blank_answer_is_not_a_right_one(field, blank):
    marked = bestmove.mark([0], **{"value": 0, field: blank})
    assert (marked.correct, marked.mistake.field, marked.mistake.blank) == (False, field, True)


def test_nor_is_no_answer_at_all():
    assert not bestmove.mark([3, 5]).correct


def test_a_tree_that_cannot_be_marked_is_refused():
    with pytest.raises(bestmove.InvalidRequestError, match="seed"):
        bestmove.mark(random={"depth": 2, "branching": 2}, value=1)
    with pytest.raises(bestmove.TooLargeError):
        bestmove.mark(random={"depth": 30, "branching": 3, "seed": 1}, value=1)


@pytest.mark.parametrize(
    ("tree", "words"),
    [
        ([[3], [2, 4]], "2 < α = 3"),
        ([[3, [4, 1]]], "4 > β = 3"),
        ([9, {"player": "chance", "children": [1, 2, 3]}], "< α = 9"),
    ],
)
def test_a_strict_cut_is_worded_strictly(search_tree, tree, words):
    trace = search_tree(tree, prune_on_equal=False, include=["trace"]).trace
    assert words in next(event.note for event in trace if event.event == "cut")
