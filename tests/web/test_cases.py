"""Every case in tests/cases, through real gunicorn."""

import json
import operator
from functools import reduce

import pytest

from support import ROOT

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((ROOT / "tests" / "cases").glob("*.jsonl"))
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]
ALLOWS = {
    "one_of": lambda actual, values: actual in values,
    "none_of": lambda actual, values: actual not in values,
    "at_least": operator.ge,
    "at_most": operator.le,
}


def assert_matches(actual, expected):
    if isinstance(expected, dict) and expected.keys() & ALLOWS:
        for rule, argument in expected.items():
            assert ALLOWS[rule](actual, argument), f"{actual!r} is not {rule} {argument!r}"
    elif isinstance(expected, dict):
        for name, value in expected.items():
            assert_matches(reduce(dict.__getitem__, name.split("."), actual), value)
    elif isinstance(expected, list):
        assert len(actual) == len(expected)
        for pair in zip(actual, expected, strict=True):
            assert_matches(*pair)
    elif isinstance(expected, float):
        assert actual == pytest.approx(expected, abs=1e-9)
    else:
        assert (actual, type(actual)) == (expected, type(expected))


@pytest.mark.parametrize("case", CASES)
def test_case(server, case):
    reply = server.post(case["route"], case["request"])
    assert reply.status == case["status"], reply.text
    if reply.status == 200:
        assert reply.headers["Content-Type"] == "application/json"
        assert_matches(reply.json(), case["expect"])
    else:
        detail = reply.problem()["detail"].lower()
        for words in case.get("detail_mentions", []):
            assert words.lower() in detail
