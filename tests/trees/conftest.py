import sys

import pytest

import bestmove


@pytest.fixture(autouse=True)
def usual_recursion_limit():
    """The reference raises the limit for a deep tree, which would hide faults in later tests."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(1000)
    yield
    sys.setrecursionlimit(before)


@pytest.fixture(params=["core", "reference"])
def search_tree(request):
    return {"core": bestmove.search_tree, "reference": bestmove.reference.search_tree}[
        request.param
    ]
