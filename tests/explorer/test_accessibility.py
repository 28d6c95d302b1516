import pytest

RUN_AXE = """async () => (await axe.run({resultTypes: ["violations"]})).violations.map(
    ({id, impact, nodes}) => [impact, id, nodes[0].html, nodes[0].failureSummary])"""
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
GAME = {"time_ms": 100, "side": "both", "depth": 2}

# A link, and the button to press there.
SCENES = [
    ("trees", {}, "Next cut"),
    ("trees", {"source": "random", "random.min": 30}, None),
    ("practice", {"cut": 7}, "Check my work"),
    ("trees", {"source": "game", "game": "tictactoe", "game.depth": 2}, "Next cut"),
    ("games", {"move": ["b2", "a2", "a1", "c1", "c3"]}, "Review"),
    ("games", {"game": "connect4", "move": "4", **GAME}, None),
    ("games", {"game": "othello", **GAME}, None),
    ("games", {"game": "checkers", "position": "B:W14,22,23,K32:B9", **GAME}, None),
    ("games", {"game": "chess", "position": "8/P6k/8/8/8/8/8/K7 w", **GAME}, None),
]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_axe_finds_nothing_and_nothing_overflows(explorer, axe_source, scheme, width):
    explorer.use_screen(scheme, width)
    explorer.expected_statuses = {422}
    explorer.open("trees").page.evaluate(axe_source)
    findings = []
    for view, params, button in SCENES:
        explorer.open(view, **params)
        if button:
            explorer.press(button)
            explorer.settle()
        findings += explorer.page.evaluate(RUN_AXE)
        assert explorer.page.evaluate(OVERFLOW) <= 0, (view, params)
    assert findings == []
