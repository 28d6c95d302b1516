"""Queries, content negotiation and routing."""

import io
import json
from urllib.parse import quote
from xml.etree import ElementTree

import chess.pgn
import pytest

TREES = "/v1/trees/search"
TEXTBOOK = {"tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}
AS_TEXT = {"Content-Type": "text/plain"}
SMALL_BOARD = {"options": {"width": 5, "height": 4}}


def untimed(reply):
    assert reply.status == 200, reply.text
    answer = reply.json()
    del answer["stats"]["time_ms"]
    return answer


@pytest.mark.parametrize(
    ("query", "fields"),
    [
        ("moves=4453", {"moves": "4453"}),
        ("moves=4&moves=4&moves=5", {"moves": ["4", "4", "5"]}),
        ("moves=" + quote("[4, 4, 5]"), {"moves": [4, 4, 5]}),
        ("multipv=3&compare=true", {"multipv": 3, "compare": True}),
        ("multipv=all&compare&position=", {"multipv": "all", "compare": True}),
        ("search_moves=1&search_moves=7", {"search_moves": ["1", "7"]}),
        ("level=3&seed=11", {"level": 3, "seed": 11}),
        ("options.width=5&options.height=4", SMALL_BOARD),
        ("options[width]=5&options%5Bheight%5D=4", SMALL_BOARD),
        ("options=" + quote(json.dumps(SMALL_BOARD["options"])), SMALL_BOARD),
    ],
)
def test_a_query_gives_the_same_answer_as_a_body(server, query, fields):
    route = "/v1/games/connect4/search"
    by_body = server.post(route, {"depth": 3, **fields})
    assert untimed(server.get(f"{route}?depth=3&{query}")) == untimed(by_body)


@pytest.mark.parametrize(
    ("query", "code", "mentions"),
    [
        ("dept=3", "unknown_field", '"depth"'),
        ("depth=deep", "invalid_request", "depth"),
        ("depth=1&depth=2", "invalid_request", "depth"),
        ("time_ms=nan", "invalid_request", "time_ms"),
        ("options.wdth=5", "unknown_field", "width"),
        ("options={}&options.width=5", "invalid_request", "options"),
        ("moves=%ff", "invalid_request", "UTF-8"),
    ],
)
def test_a_bad_query_names_its_fault(server, query, code, mentions):
    reply = server.get(f"/v1/games/connect4/search?{query}")
    assert reply.refusal() == (422, code)
    assert mentions in reply.json()["detail"]


@pytest.mark.parametrize("route", [TREES, "/v1/games/connect4/search", "/v1/batch"])
def test_a_query_beside_a_json_body_is_not_ignored(server, route):
    assert "query" in server.post(f"{route}?depth=1", {}).problem()["detail"]


def test_each_level_has_a_rating(server):
    games = {game["name"]: game for game in server.get("/v1/games").json()["games"]}
    for name in ("chess", "chess960", "othello"):
        assert games[name]["ratings"] == sorted(set(games[name]["ratings"]))
        assert len(games[name]["ratings"]) == 10
    assert (games["othello"]["ratings"][0], "elo" in games["othello"]) == (0, False)
    assert games["chess"]["elo"] == games["chess960"]["elo"] == {"min": 600, "max": 2600}


def test_every_game_answers_its_own_example(server):
    games = server.get("/v1/games").json()["games"]
    assert {"tictactoe", "connect4"} <= {game["name"] for game in games}
    for game in games:
        reply = server.post(f"/v1/games/{game['name']}/search", game["example"] | {"nodes": 5000})
        assert reply.json()["best_move"], game["name"]


@pytest.mark.parametrize(
    ("accept", "expected"),
    [
        ("", "application/json"),
        ("*/*", "application/json"),
        ("application/json, text/plain, */*", "application/json"),
        ("text/html,application/xml;q=0.9,*/*;q=0.8", "application/json"),
        ("application/pdf", "application/json"),
        ("image/svg+xml", "image/svg+xml"),
        ("image/*", "image/svg+xml"),
        ("application/json;q=0.5, text/vnd.graphviz", "text/vnd.graphviz"),
        ("text/plain, */*", "text/plain"),
        ("text/plain; charset=utf-8", "text/plain"),
    ],
)
def test_accept_chooses_the_form(server, accept, expected):
    assert server.post(TREES, TEXTBOOK, {"Accept": accept}).headers.get_content_type() == expected


def test_pictures_are_what_they_claim_to_be(server):
    def picture(accept):
        return server.post(TREES, TEXTBOOK, {"Accept": accept}).text

    assert ElementTree.fromstring(picture("image/svg+xml")).tag.endswith("svg")
    assert "digraph" in picture("text/vnd.graphviz")
    assert "14" in picture("text/plain")


def test_an_error_is_a_problem_even_when_a_picture_was_wanted(server):
    reply = server.post(TREES, {"tree": [[]]}, {"Accept": "image/svg+xml"})
    assert reply.refusal() == (422, "invalid_tree")


def test_a_text_body_takes_its_options_from_the_query(server):
    route = f"{TREES}?root=min&include=pruned&include=moves&alpha=-100&prune_on_equal=false"
    options = {"root": "min", "include": ["pruned", "moves"], "alpha": -100}
    expected = server.post(TREES, TEXTBOOK | options | {"prune_on_equal": False})
    assert expected.json()["value"] == 6
    assert untimed(server.post(route, b"3 12 8 | 2 4 6 | 14 5 2", AS_TEXT)) == untimed(expected)


@pytest.mark.parametrize(
    ("encoding", "content_type"),
    [
        ("utf-8", "text/plain"),
        ("utf-8-sig", "Text/Plain;charset=UTF-8"),
        ("utf-16", "text/plain"),
        ("latin-1", "text/plain; charset=iso-8859-1"),
    ],
)
def test_a_text_body_is_read_in_its_own_encoding(server, encoding, content_type):
    outline = "Start\r\n  café: 5\r\n  thé: 3\r\n".encode(encoding)
    reply = server.post(TREES, outline, {"Content-Type": content_type})
    assert reply.json()["best_move_name"] == "café"


@pytest.mark.parametrize(
    "content_type",
    ["application/x-www-form-urlencoded", "text/plain;charset=UTF-8", "application/json"],
)
def test_json_is_read_whatever_its_label(server, content_type):
    assert server.post(TREES, TEXTBOOK, {"Content-Type": content_type}).json()["value"] == 3


def test_a_trailing_slash_is_forgiven(server):
    assert server.post(f"{TREES}/", TEXTBOOK).json()["value"] == 3


@pytest.mark.parametrize("path", ["/v2/trees", "/explorer/missing.js", "/explorer/../app.py"])
def test_an_unknown_path_is_a_problem(server, path):
    assert server.get(path).refusal() == (404, "not_found")


def test_a_wrong_method_is_a_problem_that_lists_the_right_ones(server):
    reply = server.get(TREES)
    assert reply.refusal() == (405, "method_not_allowed")
    assert "POST" in reply.headers["Allow"]


def test_a_query_takes_options_as_the_command_line_does(server):
    reply = server.get("/v1/games/connect4/search?options=width=5,height=4&search_moves=1&depth=1")
    assert reply.json()["position_after"] == "...../...../...../X...."


def test_a_review_comes_as_an_annotated_record_if_asked(server):
    body = {"moves": '[White "Zoë"]\n\n1. f3 e5 2. g4 Qh4# 0-1', "depth": 4}
    reply = server.post("/v1/games/chess/review", body, {"Accept": "application/x-chess-pgn"})
    game = chess.pgn.read_game(io.StringIO(reply.text))
    assert (game.errors, game.headers["White"]) == ([], "Zoë")
    blunders = [node.san() for node in game.mainline() if chess.pgn.NAG_BLUNDER in node.nags]
    assert blunders[-1] == "g4"


def test_a_textbook_search_is_drawn_if_asked(server):
    route, body = (
        "/v1/games/tictactoe/search",
        {"position": "XO./XO./...", "algorithm": "alphabeta"},
    )
    reply = server.post(route, body, {"Accept": "image/svg+xml"})
    assert reply.headers.get_content_type() == "image/svg+xml"
    best = server.post(route, body).json()["best_move"]
    assert f"Best move: {best}" in "".join(ElementTree.fromstring(reply.body).itertext())


def test_a_browser_that_would_like_a_picture_still_gets_the_engines_answer(server):
    accept = {"Accept": "text/html,image/svg+xml,*/*;q=0.8"}
    assert server.get("/v1/games/tictactoe/search?depth=1", accept).json()["best_move"]
