"""A use of the client that openapi-python-client generates. Its argument is the server's URL."""

import io
import json
import sys

from bestmove_client import Client
from bestmove_client.api.batch import batch
from bestmove_client.api.games import list_games, position, review, search, search_by_query
from bestmove_client.api.trees import search_tree
from bestmove_client.models import (
    GameName,
    Games,
    NormalNode,
    PositionAnswer,
    PositionRequest,
    Problem,
    ReviewAnswer,
    ReviewRequest,
    SearchAnswer,
    SearchRequest,
    SearchRequestAlgorithm,
    SearchRequestIncludeItem,
    TreeAnswer,
    TreeNode,
    TreeRequest,
    TreeRequestIncludeItem,
)
from bestmove_client.types import File

client = Client(sys.argv[1], raise_on_unexpected_status=True)

lists = search_tree.sync(client=client, body=TreeRequest(tree=[[3, 5], [2, 9]]))
assert isinstance(lists, TreeAnswer)
assert (lists.best_move, lists.value, lists.comparisons.with_pruning) == (0, 3, 3)

nodes = TreeNode(children=[TreeNode(name="left", children=[3, 5]), [2, 9]])
asked = TreeRequest(tree=nodes, include=list(TreeRequestIncludeItem))
named = search_tree.sync(client=client, body=asked)
assert isinstance(named, TreeAnswer)
assert isinstance(named.tree, NormalNode)
assert named.tree.children
assert named.best_move_name == named.tree.children[0].name == "left"
assert named.trace
assert (named.trace[0].alpha, named.trace[0].beta) == ("-inf", "inf")

moves = ["f3", "e5", "g4"]
mate = search.sync(GameName.CHESS, client=client, body=SearchRequest(moves=moves, depth=2))
assert isinstance(mate, SearchAnswer)
assert (mate.best_move, mate.outcome) == ("d8h4", "win")

small = search_by_query.sync(
    GameName.MNK, client=client, options="width=3,height=3,k=3", solve=True
)
assert isinstance(small, SearchAnswer)
assert small.outcome == "draw"

textbook = SearchRequest(
    depth=2,
    algorithm=SearchRequestAlgorithm.ALPHABETA,
    include=[SearchRequestIncludeItem.SEARCH_TREE],
)
shown = search.sync(GameName.TICTACTOE, client=client, body=textbook)
assert isinstance(shown, SearchAnswer)
assert isinstance(shown.search_tree, TreeRequest)
again = search_tree.sync(client=client, body=shown.search_tree)
assert isinstance(again, TreeAnswer)
assert again.best_move_name == shown.best_move

judged = review.sync(GameName.CHESS, client=client, body=ReviewRequest(moves=moves, depth=2))
assert isinstance(judged, ReviewAnswer)
assert judged.moves[-1].judgement == "blunder"

over = position.sync(GameName.CHESS, client=client, body=PositionRequest(moves=[*moves, "Qh4"]))
assert isinstance(over, PositionAnswer)
assert (over.result, over.legal_moves) == ("black", [])

refusal = position.sync(GameName.CHESS, client=client, body=PositionRequest(moves="e5"))
assert isinstance(refusal, Problem)
assert refusal.code == "illegal_move"

rows = batch.sync(client=client, body=File(io.BytesIO(b'{"tree": 7}\n{"tree": [8, 9]}\n')))
assert isinstance(rows, File)
assert [json.loads(line)["value"] for line in rows.payload] == [7, 9]

games = list_games.sync(client=client)
assert isinstance(games, Games)
assert [game.name for game in games.games] == list(GameName)
