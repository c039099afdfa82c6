import csv
import json
import signal
import socket
import subprocess
import sys

import pytest

from mixture_of_bandits import Game, format_board, load_game
from tests.boards import board_with
from tests.engine.reference import path_of
from tests.servers import MOB, eventually

BOARD = board_with(gold=[(4, column) for column in range(12)], stones=[(9, 9)], start=(6, 6))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "line.txt").write_text(format_board(BOARD))


def test_run_gives_the_engines_rows_in_every_format(mob):
    rows = mob.rows("run")
    assert rows == [result._asdict() for result in Game().run(20)]
    as_text = [{name: str(value) for name, value in row.items()} for row in rows]
    assert list(csv.DictReader(mob("run", "--format", "csv")[1].splitlines())) == as_text
    header, *lines = (line.split() for line in mob("run")[1].splitlines())
    assert [float(line[header.index("regret")]) for line in lines] == [row["regret"] for row in rows]


def test_a_save_continues_and_flags_override_it(mob):
    mob.rows("run", "--model", "MOB_KNIGHT", "--board", "line.txt", "--seed", 3, "--save", "game.json")
    (row,) = mob.rows("run", "--load", "game.json", "--episodes", 1)
    assert (row["episode"], row["world"], row["gold_total"]) == (20, "painted", 12)
    (row,) = mob.rows("run", "--load", "game.json", "--episodes", 1, "--world", "random", "--gate", "off")
    assert (row["world"], row["gate_fires"]) == ("scatter", 0)
    code, _, errors = mob("run", "--load", "game.json", "--model", "mob")
    assert (code, "holds the model mob_knight" in errors) == (2, True)


def test_a_trace_replays_to_the_same_scores_by_the_rules(mob, tmp_path):
    rows = mob.rows("run", "--model", "mob_knight", "--episodes", 10, "--trace", "trace.jsonl")
    assert rows == mob.rows("run", "--model", "mob_knight", "--episodes", 10)
    scores, fires = [], 0
    for line in map(json.loads, (tmp_path / "trace.jsonl").read_text().splitlines()):
        if "board" in line:
            board, at = [list(row) for row in line["board"]], tuple(line["start"])
            scores.append(0)
            continue
        path = path_of(line["action"], at, None)
        assert line["path"] == [list(cell) for cell in path]
        reward = sum({"G": 1, "S": -0.5, ".": 0}[board[row][column]] for row, column in path) - 0.05
        assert line["reward"] == pytest.approx(reward)
        assert line["gate_fired"] == ((line["gate_p"] or 0) > 0.5)
        assert (line["label"] is not None) == (24 <= line["first_pick"] < 32)
        for row, column in path:
            board[row][column] = board[row][column].replace("G", ".")
        at, scores[-1], fires = path[-1], scores[-1] + reward, fires + line["gate_fired"]
    assert scores == pytest.approx([row["score"] for row in rows])
    assert fires == sum(row["gate_fires"] for row in rows) > 0


def test_arena_tests_only_the_given_boards_and_keeps_their_names_inert(mob, tmp_path):
    (tmp_path / "=1+1.txt").write_text(format_board(BOARD))
    arguments = ("arena", "--players", "mob", "--board", "line.txt", "--board", "=1+1.txt", "--seeds", 2, "--test", 2)
    assert [row["world"] for row in mob.rows(*arguments)] == ["line", "=1+1"]
    assert ",'=1+1," in mob(*arguments, "--format", "csv")[1]
    assert "95% interval" in mob(*arguments)[1]


def test_bandits_and_slots_print_their_rows(mob):
    assert [row["policy"] for row in mob.rows("bandits", "--family", "bernoulli", "--runs", 5)] == [
        "greedy",
        "epsilon",
        "thompson",
        "ucb1",
    ]
    assert "lower than greedy's" in mob("bandits")[1]
    beliefs = mob.rows("slots", "--record", "1/19", "4/16")
    assert [(round(row["low"]), round(row["high"])) for row in beliefs] == [(2, 21), (10, 38)]
    assert sum(row["wins"] + row["losses"] for row in mob.rows("slots", "--rates", "10%, 0.5")) == 200


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run --model rook", "mob_knight"),
        ("run --seed -1", "seed"),
        ("run --episodes 0", "episodes"),
        ("run --episodes many", "--episodes"),
        ("run --world cluster --board line.txt", "not both"),
        ("run --world painted", "--board"),
        ("run --board nowhere.txt", "nowhere.txt"),
        ("run --load line.txt", "not JSON"),
        ("run --save no/such/folder.json", "Cannot write"),
        ("run --board line.txt --save line.txt", "overwritten"),
        ("run --format xml", "csv"),
        ("arena --players mob,oracle", "'oracle'"),
        ("arena --players greedy:off", "'greedy:off'"),
        ("arena --seeds 0", "seeds"),
        ("arena --seeds 99999999999", "100,000"),
        ("arena --jobs 0", "jobs"),
        ("bandits --arms 1", "arms"),
        ("bandits --epsilon 1.5", "0 to 1"),
        ("bandits --epsilon nan", "nan"),
        ("bandits --family bernoulli --policies gittins", "Gaussian"),
        ("bandits --pulls 99999999999", "1,000,000"),
        ("slots --rates 0.5,1.2", "1.2"),
        ("slots --rates 0.5,nan", "nan"),
        ("slots --rates 0.5", "2 to 10"),
        ("slots --record 3-4", "WINS/LOSSES"),
        ("serve --port 99999", "65535"),
        ("dance", "dance"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(mob, line, cause):
    code, output, errors = mob(*line.split())
    assert (code, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_a_port_in_use_is_one_line(mob):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, errors = mob("--port", taken.getsockname()[1])
    assert (code, errors.count("\n"), "already in use" in errors) == (2, 1, True)


def test_help_does_not_load_the_engine():
    script = "import sys; from mixture_of_bandits.cli import execute; execute(['--help']); print(sorted(sys.modules))"
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "validate" in output
    assert "'numpy'" not in output


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_stops_a_long_run_and_keeps_its_learning_and_leaves_no_litter(tmp_path, name):
    with (tmp_path / "rows").open("w") as rows:
        process = subprocess.Popen(
            [*MOB, "run", "--episodes", "100000000", "--save", "game.json", "--trace", "trace"], stdout=rows
        )
    try:
        eventually(lambda: (tmp_path / "rows").stat().st_size, seconds=120)
        process.send_signal(signal.Signals[name])
        assert process.wait(30) == 128 + signal.Signals[name]
    finally:
        process.kill()
    assert load_game("game.json").episodes > 20
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.json", "line.txt", "rows", "trace"]


@pytest.mark.parametrize("flags", [["--trace", "trace"], []], ids=["trace", "stdout"])
def test_a_full_disk_does_not_cost_the_save(tmp_path, flags):
    resource = pytest.importorskip("resource", reason="This system cannot cap a process.")
    with (tmp_path / "rows").open("w") as rows:
        done = subprocess.run(
            [*MOB, "run", "--episodes", "100000000", "--save", "game.json", *flags],
            stdout=rows,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
        )
    assert (done.returncode, done.stderr.count(b"\n"), load_game("game.json").episodes > 5) == (2, 1, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.json", "line.txt", "rows"]


def test_a_closed_pipe_does_not_cost_the_save():
    with subprocess.Popen(
        [*MOB, "run", "--episodes", "100000000", "--save", "game.json"], stdout=subprocess.PIPE
    ) as process:
        process.stdout.readline()
    assert load_game("game.json").episodes > 20
