"""`bestmove uci`, driven by python-chess and by plain text."""

import re
import sys
from pathlib import Path

import psutil
import pytest
import yaml
from chess.engine import INFO_ALL, Limit, Mate, SimpleEngine

import chess
from bestmove.uci.clock import allowance
from support import ROOT, run_cli

PHILIDOR = "4r2k/6pp/7N/3Q4/8/8/6PP/7K w - - 0 1"


@pytest.fixture(scope="module")
def engine():
    with SimpleEngine.popen_uci([sys.executable, "-m", "bestmove", "uci"], timeout=60) as process:
        yield process


def replies(*commands):
    finished = run_cli("uci", stdin="".join(f"{command}\r\n" for command in commands))
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout.splitlines()


@pytest.mark.parametrize(
    "limit",
    [
        Limit(time=0.01),
        Limit(depth=3),
        Limit(nodes=1),
        Limit(white_clock=0.5, black_clock=0.5, white_inc=0.01, black_inc=0.01),
        Limit(white_clock=0.05, black_clock=0.05, remaining_moves=1),
        Limit(white_clock=0, black_clock=-1),
    ],
)
def test_plays_legal_moves_under_every_kind_of_limit(engine, limit):
    board = chess.Board()
    for _ in range(4):
        move = engine.play(board, limit).move
        assert move in board.legal_moves
        board.push(move)


def test_reports_each_depth(engine):
    with engine.analysis(chess.Board(), Limit(depth=5)) as analysis:
        lines = list(analysis)
    assert [line["depth"] for line in lines] == [1, 2, 3, 4, 5]
    assert all({"score", "nodes", "nps", "time", "pv"} <= line.keys() for line in lines)


def test_scores_mates_in_moves_for_either_side(engine):
    board = chess.Board(PHILIDOR)
    assert engine.analyse(board, Limit(mate=2))["score"].relative == Mate(2)
    board.push_san("Qg8+")
    assert engine.analyse(board, Limit(depth=5))["score"].relative == Mate(-1)


def test_lists_several_lines_among_the_moves_asked_for(engine):
    asked = [chess.Move.from_uci(text) for text in ("a2a3", "g2g4", "e2e4")]
    options = {"Hash": 2, "Threads": 2}
    lines = engine.analyse(
        chess.Board(), Limit(depth=6), multipv=3, root_moves=asked, options=options
    )
    assert {line["pv"][0] for line in lines} == set(asked)
    scores = [line["score"].relative for line in lines]
    assert scores == sorted(scores, reverse=True)


def test_ponders_through_hits_and_misses(engine):
    board, clock = chess.Board(), Limit(white_clock=1, black_clock=1)
    for hit in (True, False, True):
        played = engine.play(board, clock, ponder=True, info=INFO_ALL)
        assert played.move in board.legal_moves
        board.push(played.move)
        board.push(played.ponder if hit and played.ponder else next(iter(board.legal_moves)))


@pytest.mark.parametrize("position", ["startpos", f"fen {PHILIDOR}"])
def test_an_infinite_search_answers_isready_and_waits_for_stop(position):
    lines = replies(f"position {position}", "go infinite", "isready", "stop", "isready", "quit")
    assert [line.split()[0] for line in lines if not line.startswith("info")] == [
        "readyok",
        "bestmove",
        "readyok",
    ]


def test_isready_claims_the_table_s_memory():
    with SimpleEngine.popen_uci([sys.executable, "-m", "bestmove", "uci"], timeout=60) as engine:
        engine.configure({"Hash": 128})
        engine.ping()
        before = psutil.Process(engine.transport.get_pid()).memory_info().rss
        engine.configure({"Hash": 1})
        engine.ping()
        assert before - psutil.Process(engine.transport.get_pid()).memory_info().rss > 10 * 2**20


def test_a_piped_script_gets_every_answer():
    lines = replies("\ufeffposition startpos moves f2f3 e7e5 g2g4", "", "go depth 3", "go depth 2")
    assert [line for line in lines if line.startswith("bestmove")] == ["bestmove d8h4"] * 2


@pytest.mark.parametrize(("word", "sees_mate"), [("True", True), ("false", False)])
def test_the_endgame_tables_can_be_turned_off(word, sees_mate):
    lines = replies(
        f"setoption name Lookup value {word}",
        "position fen 8/8/3rk3/8/8/8/8/Q3K3 w - - 0 1",
        "go nodes 1000",
    )
    assert any("score mate" in line for line in lines) == sees_mate


def test_bad_commands_are_explained_and_the_session_goes_on():
    lines = replies(
        "hello",
        "setoption name Hash value 0",
        "setoption name Lookup value 2",
        "setoption name Colour value red",
        "position startpos moves e2e5",
        "go depth 1",
        "position e2e4",
        "go depth 1",
        "position fen R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1",
        "go depth x",
        "go depth 1",
    )
    expected = ["hello", "Hash", "Lookup", "Colour", "e2e5", "0000", "startpos", "no position"]
    expected += ["0000", "depth needs", "0000", "score mate 0", "0000"]
    assert len(lines) == len(expected)
    assert all(word in line for word, line in zip(expected, lines, strict=True))


def test_is_also_a_program_of_its_own():
    with SimpleEngine.popen_uci(str(Path(sys.executable).with_name("bestmove-uci"))) as program:
        assert program.id["name"].startswith("bestmove")


@pytest.mark.parametrize("overhead", [0, 20, 500])
@pytest.mark.parametrize(
    ("numbers", "most"),
    [
        ({"movetime": 100}, 98),
        ({"wtime": 300, "btime": 300, "movetime": 2000}, 150),
        ({"wtime": 60_000, "movetime": 50}, 48),
        ({"btime": 60_000}, 1000),
    ],
)
def test_every_go_with_a_time_ends_within_it(numbers, most, overhead):
    assert 0 < allowance(numbers, "white", overhead).longest_ms <= most


@pytest.mark.parametrize(
    ("position", "go", "moves"),
    [
        ("fen 7k/8/8/8/8/8/8/KN6 b - - 0 1", "wtime 100 btime 100", "h8g8 h8g7 h8h7"),
        ("fen 7k/8/8/8/8/8/r7/KN6 w - - 0 1 moves a1a2 h8h7", "depth 3 searchmoves b1c3", "b1c3"),
        ("startpos", "depth 2 searchmoves e2e5 a2a3 Nh3", "a2a3 g1h3"),
        ("fen 7k/8/8/8/8/8/r7/K6r w - - 0 1", "depth 2 searchmoves a1a8", "a1a2"),
        ("fen 7k/8/8/8/8/8/r7/K6r w - - 0 1", "btime 60000", "a1a2"),
    ],
)
def test_gives_a_legal_move_wherever_there_is_one(position, go, moves):
    assert replies(f"position {position}", f"go {go}")[-1].split()[1] in moves.split()


def test_line_1_is_the_move_played_at_a_lower_level(engine):
    for _ in range(8):
        options = {"Level": 1}
        with engine.analysis(chess.Board(), Limit(depth=3), multipv=3, options=options) as analysis:
            assert analysis.wait().move == analysis.multipv[0]["pv"][0]


def test_castles_as_each_variant_writes_it(engine):
    for board, move in [
        (chess.Board("2rkr3/2p1p3/8/8/8/8/8/RK6 w A -", chess960=True), "b1a1"),
        (chess.Board("2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q -", chess960=True), "e1a1"),
        (chess.Board("2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q -"), "e1c1"),
    ]:
        castling = chess.Move.from_uci(move)
        assert engine.play(board, Limit(depth=2), root_moves=[castling]).move == castling


def test_plays_with_the_manuals_configuration_of_lichess_bot():
    """As lichess-bot drives an engine: every option is set, and it ponders on a clock."""
    page = (ROOT / "docs" / "games" / "chess.md").read_text()
    config = yaml.safe_load(re.search("```yaml\n(.*?)```", page, re.DOTALL)[1])["engine"]
    program = Path(sys.executable).with_name(config["name"])
    clock = Limit(white_clock=0.5, black_clock=0.5, white_inc=0, black_inc=0)
    with SimpleEngine.popen_uci(str(program), timeout=60) as bot:
        bot.configure(config["uci_options"])
        for board in (chess.Board(), chess.Board.from_chess960_pos(0)):
            for _ in range(3):
                turn = bot.play(board, clock, info=INFO_ALL, ponder=config["ponder"])
                assert turn.move in board.legal_moves
                assert "score" in turn.info
                board.push(turn.move)
                board.push(turn.ponder or next(iter(board.legal_moves)))


def test_keeps_its_table_until_a_new_game():
    lines = replies("go depth 8", "go depth 8", "go depth 1", "ucinewgame", "go depth 8")
    nodes = [int(re.search(r"nodes (\d+)", line)[1]) for line in lines if "depth 8 " in line]
    assert nodes[1] < nodes[0] == nodes[2]


def test_a_rating_counts_only_while_the_strength_is_limited(engine):
    def nodes(**options):
        return engine.analyse(chess.Board(), Limit(nodes=30_000), options=options)["nodes"]

    assert nodes(UCI_LimitStrength=True, UCI_Elo=600, Level=9) < 2000 < nodes(UCI_Elo=600)


@pytest.mark.parametrize(
    ("fen", "result"),
    [(PHILIDOR, "wins"), ("6k1/r4pp1/8/8/8/8/5PP1/3R2K1 b - - 0 1", "draws")],
)
def test_shows_wins_draws_and_losses_on_request(engine, fen, result):
    board, limit = chess.Board(fen), Limit(depth=6)
    assert "wdl" not in engine.analyse(board, limit)
    lines = engine.analyse(board, limit, multipv=2, options={"UCI_ShowWDL": True})
    assert [line["wdl"].relative.total() for line in lines] == [1000, 1000]
    assert getattr(lines[0]["wdl"].relative, result) > 600
