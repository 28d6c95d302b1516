"""Uses an installed bestmove that has only the extras named as arguments.

What an extra is for must work with it, and name it without. Only the standard library is imported
here, since any other package could hide a dependency that is not declared.
"""

import http.client
import json
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import chdir, closing
from pathlib import Path

import bestmove
import bestmove.batch

BESTMOVE = Path(sys.executable).with_name("bestmove")
TREE = [[3, 12.5, 8], [2, 4, 6], [14, 5, 2]]
CLUSTER = """
import distributed, sys
places = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **places) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""


def run(command, *, needs=None, stdin=""):
    """What the command prints. It must succeed, unless it `needs` an extra that is not there."""
    done = subprocess.run(
        [BESTMOVE, *command.split()], input=stdin, capture_output=True, text=True, check=False
    )
    if needs and needs not in sys.argv:
        assert (done.returncode, f"bestmove[{needs}]" in done.stderr) == (2, True), done.stderr
        return None
    assert done.returncode == 0, done.stderr
    return done.stdout


def values(printed):
    return [json.loads(row)["value"] for row in printed.splitlines()]


def use_the_library():
    assert bestmove.search_tree(TREE).value == 3
    assert bestmove.search("chess", depth=4, threads=2).stats.depth == 4
    assert bestmove.search("chess", nodes=2000).stop == "nodes"
    assert bestmove.search("chess", "8/8/8/3k4/8/8/8/R3K3 w").outcome == "win"
    assert bestmove.search("connect4").best_move == "4"
    assert bestmove.search(bestmove.examples.Nim((1, 3))).best_move == "2-2"
    assert bestmove.match("tictactoe", {}, {}, games=2, openings=[[]]).draws == 2


def use_the_commands():
    assert "12.5" in run("tree -", stdin=str(TREE))
    assert "uciok" in run("uci", stdin="uci\n")
    assert values(run("batch rows.csv")) == [18]


def use_the_service():
    command = [BESTMOVE, "serve", "--host=127.0.0.1", "--port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            found = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in server.stderr)
            port = int(next(filter(None, found))[1])
            with closing(http.client.HTTPConnection("127.0.0.1", port)) as client:
                for path in ("/", "/docs", "/openapi.json", "/metrics"):
                    client.request("GET", path)
                    reply = client.getresponse()
                    assert (reply.status, bool(reply.read())) == (200, True), path
                client.request("POST", "/v1/trees/search", json.dumps({"tree": TREE}))
                assert json.load(client.getresponse())["value"] == 3
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


def use_cluster():
    if "cluster" not in sys.argv:
        run("batch rows.csv --scheduler tcp://127.0.0.1:0", needs="cluster")
        return
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CLUSTER], **pipes) as cluster:
        assert values(run(f"batch rows.csv --scheduler {cluster.stdout.readline()}")) == [18]


def use_parquet():
    if run("batch rows.csv -o answers.parquet", needs="parquet") is not None:
        import pyarrow.parquet

        assert pyarrow.parquet.read_table("answers.parquet")["value"].to_pylist() == [18]
        table = pyarrow.table({"game": ["connect4"], "moves": ["121212"]})
        pyarrow.parquet.write_table(table, "rows.parquet")
        assert values(run("batch rows.parquet")) == [18]
        assert bestmove.batch.evaluate_table(table)["value"].to_pylist() == [18]


def use_plot():
    if run("exercises --count 1 -o sheet.pdf", needs="plot") is not None:
        assert Path("sheet-key.pdf").read_bytes().startswith(b"%PDF")
    if run("experiment --depth 2-3 --seeds 2 --plot growth.png", needs="plot") is not None:
        assert Path("growth.png").read_bytes().startswith(b"\x89PNG")


def use_numba():
    if "numba" not in sys.argv:
        run("train checkers -o new.model", needs="numba")
        return
    assert bestmove.search(bestmove.compiled(bestmove.examples.Nim)(), solve=True).outcome == "win"
    assert bestmove.train("checkers", "new.model", 0.005, games=20, nodes=10).strength


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("rows.csv").write_text("game,moves\nconnect4,121212\n")
        use_the_library()
        if not sys.argv[1:]:
            use_the_commands()
            use_the_service()
        use_cluster()
        use_parquet()
        use_plot()
        use_numba()
    print("Extras:", *sys.argv[1:] or ["none"], "passed")
