import json
import re
import socket

import pytest

from companion.cli import main
from tests.support.games import DATA, EXAMPLES, assert_standing, example, file, round_
from tests.support.servers import Server, call


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.delenv("COMPANION_DATABASE_URL", raising=False)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))

    def run(*words):
        status = main([str(word) for word in words])
        return status, "".join(capsys.readouterr())

    return run


def path_of(name):
    return DATA / "games" / f"{name}.json"


def test_score_prints_a_line_of_json_for_each_file_and_needs_no_database(run, tmp_path):
    bad = tmp_path / "bad.json"
    bad.write_text(json.dumps(file(round_("A", A="9", B=0), players="AB")))
    status, output = run("score", "--json", bad, tmp_path / "none", *map(path_of, EXAMPLES))
    refused, missing, *standings = map(json.loads, output.splitlines())
    assert (status, missing["error"]["code"]) == (1, "unreadable_file")
    assert (refused["error"]["code"], refused["error"]["player"]) == ("spare_too_high", "A")
    for standing, name in zip(standings, EXAMPLES, strict=True):
        assert_standing(standing, name)
    assert not (tmp_path / "data").exists()


def test_score_prints_the_sheet_and_the_chances(run):
    status, output = run("score", path_of("an-evening"))
    assert (status, "East wins. The kitty is £8.50." in output) == (0, True)
    players = json.loads(run("score", "--json", "--chances", path_of("in-play"))[1])["players"]
    assert players[0]["chance"] == 0 < players[2]["chance"] < players[3]["chance"] < 0.1


def test_what_a_file_says_cannot_command_the_terminal(run, tmp_path):
    path = tmp_path / "\x1b[2J.json"
    for data in (
        file(players=["\x1b[2J", "B"]),
        file(round_(**{"\x1b[2J": 1})),
        {**file(), "\x1b": 1},
    ):
        path.write_text(json.dumps(data))
        status, output = run("score", path)
        assert (status, "\x1b" in output) == (1, False)


def test_hand_arranges_counts_and_judges(run):
    assert "Points: 11" in run("hand", "6h,6s", "2♦ 5c 5d js ah", "--spare", "6")[1]
    assert "It may go down, with a Rummy" in run("hand", "8S 9S 2D JS QS KS AS")[1]
    assert "may not go down. The spare 8♦" in run("hand", "4C 5C 6C JH JD JS 8D")[1]
    assert run("hand", "5H", "1X")[0] == 1


def test_hand_takes_a_game_and_a_cut(run):
    closing = run("hand", "--game", "chinchon", "4C 5C 6C 7C 3O 3E 3B")[1]
    assert "It counts -10 for whoever closes" in closing
    thirteen = "6H 7S 8H 2S 3S JK 4C 4D 4H 2C 3D 5S 6D"
    status, output = run("hand", "--game", "pool", "--wild", "7", thirteen)
    assert (status, "Points: 47" in output, "no pure sequence" in output) == (0, True, True)
    assert run("hand", "--game", "pool", thirteen)[0] == 1


@pytest.mark.parametrize(
    ("game", "played", "totals"),
    [
        ("seven_card", round_("A", A="3", B="K Q"), [3, 20]),
        ("chinchon", round_("A", A="", B="12 1O"), [-10, 35]),
        ("pool", round_("A", A=0, B={"drop": "middle"}), [0, 40]),
        ("points", round_(A=-25, B=60), [-25, 60]),
    ],
)
def test_score_takes_every_game(run, tmp_path, game, played, totals):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(file(played, players="AB", game=game)))
    players = json.loads(run("score", "--json", path)[1])["players"]
    assert [player["total"] for player in players] == totals
    assert re.search(rf"Total +{totals[0]} +{totals[1]}", run("score", path)[1])


def test_serve_says_plainly_that_the_port_is_taken(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, output = run("--host", "127.0.0.1", "--port", port)
    assert (status, output.startswith(f"Port {port} is taken")) == (1, True)


def test_serve_prints_a_code_and_groups_gets_all_three_links_back(run, server):
    links = server.new_game(file())
    assert "█" in server.output and "groups --data" in server.output
    listed = re.findall(r"http\S+", run("groups")[1])
    assert listed == [
        links[name].removesuffix("/games/1") for name in ("url", "watch_url", "owner_url")
    ]


def test_a_bad_setting_is_named(run, monkeypatch):
    monkeypatch.setenv("COMPANION_DATABASE_URL", "mysql://127.0.0.1/rummy")
    assert run("groups")[1].startswith("COMPANION_DATABASE_URL takes")


def test_restore_replaces_a_damaged_database_and_keeps_it(run, server, tmp_path):
    links = server.new_game(example("an-evening"))
    assert run("backup", tmp_path / "copy")[0] == 0
    assert "exists already" in run("backup", tmp_path / "copy")[1]
    server.process.terminate()
    server.process.wait()
    for part in server.data.glob("companion.sqlite3*"):
        part.write_bytes(b"damaged" * 1000)
    assert "cannot be used" in run("groups")[1]
    kept = run("restore", tmp_path / "copy")[1].split()[-1]
    assert (tmp_path / kept).read_bytes().startswith(b"damaged")
    server.start()
    assert_standing(call(links["api_url"])[1], "an-evening")


def test_the_demo_serves_a_group_with_games_and_keeps_nothing(tmp_path):
    demo = Server(tmp_path / "unused", arguments=["demo"])
    demo.environment["TMPDIR"] = str(tmp_path)
    try:
        group = re.search(r"is at (\S+)", demo.start().output)[1]
        assert len(call(f"{group}/export")[1]["games"]) == 7
        demo.process.terminate()
        demo.process.wait(30)
    finally:
        demo.kill()
    assert list(tmp_path.rglob("*.sqlite3")) == []
