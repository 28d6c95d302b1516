"""What a request may hold, what is refused, and the limits."""

import json
import math
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import msgspec
import numpy as np
import pytest

import bestmove
from bestmove.control import Control
from bestmove.trees.run import convert_request, decode_request, draw_tree, run_tree
from support.trees import TEXTBOOK

ENDLESS = {"depth": 14, "branching": 10, "max": 10**9, "seed": 1}


def post(body):
    return run_tree(decode_request(body if isinstance(body, bytes) else body.encode()))


def chain(levels, wrap=lambda node: [node]):
    node = 7
    for _ in range(levels):
        node = wrap(node)
    return node


def gamble(*odds):
    return {"player": "chance", "children": [{"probability": p, "value": 1} for p in odds]}


@pytest.mark.parametrize(
    "tree",
    [
        np.array(TEXTBOOK),
        [np.array(row, dtype=np.float32) for row in TEXTBOOK],
        ((3, 12, math.inf), range(2, 7, 2), [np.int8(14), Fraction(11, 2), Decimal("2.5")]),
        [{"value": 3, "children": [], "name": None}, {"children": [2, 4], "player": "MIN"}],
    ],
)
def test_python_values_of_many_kinds_are_trees(search_tree, tree):
    answer = search_tree(tree)
    assert (answer.value, answer.best_move) == (3, 0)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"tree": [1, math.nan]}, "invalid_tree"),
        ({"tree": [1, None]}, "invalid_tree"),
        ({"tree": [1, "2"]}, "invalid_tree"),
        ({"tree": [1, object()]}, "invalid_tree"),
        ({"tree": [1, 2**53 + 1]}, "invalid_tree"),
        ({"tree": [1, -(10**30)]}, "invalid_tree"),
        ({"tree": [1, 10**5000]}, "invalid_tree"),
        ({"tree": [{"name": "\ud800", "value": 1}]}, "invalid_tree"),
        ({"tree": {"name": "A"}}, "invalid_tree"),
        ({"tree": {"childs": [1]}}, "unknown_field"),
        ({"tree": {"player": "me", "children": [1]}}, "invalid_tree"),
        ({"tree": {"position": 7, "children": [1]}}, "invalid_tree"),
        ({"tree": [{"probability": 1, "value": 1}]}, "invalid_tree"),
        ({"tree": gamble(1, None)}, "invalid_tree"),
        ({"tree": gamble(1.5, -0.5)}, "invalid_tree"),
        ({"tree": gamble("1/0", "0/0")}, "invalid_tree"),
        ({"tree": gamble(0.33, 0.33, 0.33)}, "invalid_tree"),
        ({"tree": [gamble(1), "inf"]}, "invalid_tree"),
        ({"tree": gamble(1), "algorithm": "pvs"}, "invalid_request"),
        ({"tree": [1], "alpha": 2, "beta": 2}, "invalid_request"),
        ({"tree": [1], "alpha": math.nan}, "invalid_request"),
        ({"tree": [1], "beta": 2**53 + 1}, "invalid_request"),
        ({"leaves": [1, 2]}, "invalid_request"),
        ({"leaves": [], "branching": 2}, "invalid_tree"),
        ({"leaves": [1, 2], "branching": 1}, "invalid_tree"),
        ({"leaves": [1, 2, 3], "branching": [2, 2]}, "invalid_tree"),
        ({"leaves": [[1], [2]], "branching": 2}, "invalid_tree"),
        ({"leaves": [1, 2, 3, 4], "branching": 2, "depth": 1}, "invalid_tree"),
        ({"random": {"branching": 2}}, "invalid_request"),
        ({"random": {"depth": 2, "turns": 1, "branching": 2}}, "invalid_request"),
        ({"random": {"depth": 3, "branching": [2, 2]}}, "invalid_request"),
        ({"random": {"depth": 64, "branching": 2}}, "too_large"),
        ({"random": {"depth": 10**9, "branching": 1}}, "too_large"),
        ({"random": {"depth": 12, "branching": 10, "order": "best"}}, "too_large"),
        ({"tree": TEXTBOOK, "nodes": 10}, "limit_reached"),
    ],
)
def test_bad_requests_are_refused(search_tree, fields, code):
    with pytest.raises(bestmove.Error) as refusal:
        search_tree(**fields)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        (b'{"tree": [[1, 2], [3, NaN]]}', "invalid_tree", "[1, 1]"),
        (b'{"tree": [1e999]}', "invalid_tree", "out of range"),
        (b'{"tree": [1e-999]}', "invalid_tree", "out of range"),
        (b'{"tree": [{"nmae": "A"}]}', "unknown_field", '"name"?'),
        (b'{"tree": {"value": 1, "value": 2}}', "invalid_tree", "twice"),
        (b'{"tree": [1,\n  2 3]}', "malformed_body", "line 2, column 5"),
        (b'{"tree": [1, 2,]}', "malformed_body", "column 7"),
        (b'{"tree": [01]}', "malformed_body", "leading zero"),
        (b'{"tree": [1.]}', "malformed_body", "point"),
        (b'{"tree": [1e]}', "malformed_body", "column 3"),
        (b'{"tree": [1}}', "malformed_body", "column 3"),
        (b'{"tree": [[1, 2]', "malformed_body", "JSON"),
        (b'{"tree": [1, 2, 3, 4] x}', "malformed_body", "byte 22"),
        (b'{"tree": [{"name": "\xc0\x80", "value": 1}]}', "malformed_body", "UTF-8"),
        (b'{"tree": [{"name": "\\ud800", "value": 1}]}', "malformed_body", "column"),
        (b'{"tree": "\xff"}', "malformed_body", "UTF-8"),
        (b'{"tree": [[1], [2]], "branching": 2}', "invalid_tree", "flat list"),
    ],
)
def test_bad_json_is_refused_with_its_place(body, code, words):
    with pytest.raises(bestmove.Error) as refusal:
        post(body)
    assert refusal.value.code == code
    assert words in refusal.value.detail


@pytest.mark.parametrize(
    "text", ["0.1", "-2.5E+3", "5e-324", "1.7976931348623157e308", "9007199254740993.01", "0e999"]
)
def test_a_real_number_is_read_as_python_reads_it(text):
    assert post(f'{{"tree": [{text},"-inf"]}}').value == float(text)


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_names_come_back_as_they_were_sent(ensure_ascii):
    name = 'é ]}["\\/\n\0 棋 🎲' * 3
    request = {"include": ["tree"], "tree": [0, {"value": 1, "name": name}], "root": "max"}
    answer = post("\ufeff" + json.dumps(request, ensure_ascii=ensure_ascii, indent=2))
    assert answer.best_move_name == answer.tree["children"][1]["name"] == name


def test_infinities_as_pythons_json_writes_them_are_read():
    assert post(json.dumps({"tree": [[math.inf, math.inf], -math.inf]})).value == "inf"


@pytest.mark.parametrize("write", [dict, str])
def test_a_nodes_position_is_passed_over(search_tree, write):
    tree = {"position": "X../...", "children": [{"position": "XO./...", "value": 4}, 3]}
    assert search_tree(write(tree)).value == 4


def test_fields_may_all_be_text():
    fields = {"leaves": "3 12 8 2 4 6", "branching": "2,3", "alpha": "−∞", "root": "MAX"}
    answer = run_tree(convert_request({**fields, "include": "pruned, moves"}, from_text=True))
    assert (answer.value, answer.pruned, len(answer.moves)) == (3, [[1, 1], [1, 2]], 2)
    for text in ("branching=2,3, min=-4, seed=7", '{"branching": [2, 3], "min": -4, "seed": 7}'):
        shape = convert_request({"random": text}, from_text=True).random
        assert (shape.branching, shape.min, shape.seed) == ([2, 3], -4, 7)


def chains(levels):
    names = [f"n{level}" for level in range(levels)]
    return [
        chain(levels),
        chain(levels, lambda node: {"name": "x", "children": [node]}),
        "(" * levels + "7" + ")" * levels,
        "{'children': [" * levels + "7" + "]}" * levels,
        "\n".join(" " * level + name for level, name in enumerate([*names, "7"])),
        "\n".join(f"{a} -> {b}" for a, b in zip(names, [*names[1:], "[7]"], strict=True)),
    ]


@pytest.mark.parametrize("form", range(6))
def test_the_deepest_chain_works_in_every_form_and_a_deeper_one_is_refused(search_tree, form):
    answer = search_tree(chains(2000)[form])
    assert (answer.value, answer.pv) == (7, [0] * 2000)
    with pytest.raises(bestmove.TooLargeError):
        search_tree(chains(2001)[form])


@pytest.mark.parametrize("algorithm", ["alphabeta", "pvs", "sss"])
def test_a_thousand_levels_go_in_and_out_as_json(algorithm):
    options = f'"algorithm": "{algorithm}", "include": ["tree", "trace", "pruned", "moves"]'
    answer = post(f'{{"tree": {"[" * 1000}7{"]" * 1000}, {options}}}')
    assert (answer.value, answer.trace_truncated) == (7, False)
    assert msgspec.json.encode(answer).count(b'"children"') == 1000
    assert bestmove.search_tree(answer.to_dict()["tree"]).stats.depth == 1000


@pytest.mark.parametrize("kind", ["svg", "dot", "text"])
def test_a_thousand_levels_are_drawn(kind):
    assert draw_tree(convert_request({"tree": chain(1000)}), kind).count("α=") == 1000


def test_endless_nesting_is_refused():
    ouroboros = []
    ouroboros.append(ouroboros)
    for tree in (ouroboros, chain(100_000), "[" * 100_000, "{a:" * 100_000):
        with pytest.raises(bestmove.TooLargeError):
            bestmove.search_tree(tree)
    with pytest.raises(bestmove.TooLargeError):
        post(b'{"tree": ' + b"[" * 10**6 + b"]" * 10**6 + b"}")


def test_ten_million_leaves_work_as_a_tree_and_as_a_row():
    row = b"0,1,2,3,4,5,6,7,8,9"
    tree = b"[%b]" % row
    for _ in range(6):
        tree = b"[%b]" % b",".join([tree] * 10)
    for source in (b'"tree":' + tree, b'"branching":10,"leaves":[%b]' % b",".join([row] * 10**6)):
        answer = post(b'{"algorithm":"minimax",%b}' % source)
        assert (answer.value, answer.comparisons.with_pruning) == (9, 10**7)


def test_a_trillion_generated_leaves_take_no_memory():
    program = """
import resource, bestmove
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
before = peak()
answer = bestmove.search_tree(random={"depth": 12, "branching": 10, "min": 1, "max": 20, "seed": 1})
print(answer.comparisons.without_pruning, peak() / before)
"""
    leaves, growth = subprocess.check_output([sys.executable, "-c", program]).split()
    assert int(leaves) == 10**12
    assert float(growth) < 1.1


def test_a_search_may_use_exactly_its_nodes_and_extras_use_none(search_tree):
    assert search_tree(TEXTBOOK, nodes=11, include=["moves", "pruned", "tree"]).value == 3


@pytest.mark.parametrize(
    "fields",
    [
        {"random": ENDLESS},
        {"random": ENDLESS, "algorithm": "sss"},
        {"random": {**ENDLESS, "depth": 7, "order": "best"}},
        {"random": {**ENDLESS, "depth": 20, "branching": 5}, "beta": 0, "include": ["moves"]},
        {"tree": "1 2 | " * 60_000},
        {"tree": "(" + "(1 2)" * 60_000},
        {"tree": "A\n" + " b: 1\n" * 60_000},
    ],
)
def test_every_phase_ends_at_the_time_limit(fields):
    with pytest.raises(bestmove.LimitReachedError, match="time limit"):
        run_tree(convert_request(fields), Control(longest_ms=10))


def test_a_host_can_cancel_a_search():
    with pytest.raises(bestmove.LimitReachedError):
        run_tree(convert_request({"random": ENDLESS}), Control(cancelled=lambda: True))


def test_a_long_trace_says_that_it_was_cut_short():
    shape = {"depth": 5, "branching": 9, "seed": 1}
    answer = bestmove.search_tree(random=shape, algorithm="minimax", include=["trace"])
    assert (len(answer.trace), answer.trace_truncated) == (50_000, True)
    assert answer.comparisons.with_pruning == 9**5


@pytest.mark.parametrize(
    ("part", "branching"), [("tree", [400, 400]), ("moves", [200_000]), ("pruned", [3, 400_000])]
)
def test_parts_past_their_limits_are_refused(part, branching):
    with pytest.raises(bestmove.TooLargeError):
        bestmove.search_tree(random={"branching": branching, "max": 1}, include=[part])
