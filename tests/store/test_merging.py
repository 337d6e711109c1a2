"""Importing into a group is a merge."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.store import backups
from companion.store.groups import all_groups
from tests.support.books import Book, as_released, counted
from tests.support.games import DATA, correction, does, example, file, round_
from tests.support.routes import eventful

ON_THE_TAB = {"players": "ABC", "limit": 50, "stake": 100, "currency": "GBP", "tab": True}
FIRST, A_WINS, B_WINS = round_(A=1, B=2, C=3), round_(A=0, B=50, C=60), round_(A=50, B=0, C=60)
EVENING = "2025-03-01T19:30:05Z"


@pytest.fixture
def home(app):
    return Book(app, file(FIRST, **ON_THE_TAB))


@pytest.fixture
def away(home):
    return home.another_copy()


def group_of(*games, **more):
    return {"format": 1, "games": list(games), **more}


def result(day, **totals):
    return file({"type": "result", "totals": totals}, players=list(totals)) | {"started": day}


def test_ids_last_through_export_and_import(home):
    home.add(A_WINS)
    home.page("/tab").submit("Paid")
    data = home.file
    parts = [data, *data["regulars"], *data["games"], *data["games"][0]["log"], *data["payments"]]
    assert len({part["id"] for part in parts}) == 1 + 3 + 1 + 2 + 1
    assert home.another_copy().file == data
    assert Book(home.app, home.game_file()).game_file() == home.game_file()


@pytest.mark.parametrize("old", [False, True], ids=["with ids", "without"])
@pytest.mark.parametrize("whole", [False, True], ids=["a game file", "a group file"])
def test_a_game_whose_log_goes_further_is_brought_up_to_date_once(home, away, whole, old):
    def exported():
        data = away.file if whole else away.game_file()
        return as_released(data) if old else data

    before = exported()
    away.add(does("join", "D"), round_(A=0, B=50, C=60, D=60))
    assert home.merge(exported()) == counted(updated=1)
    merged = home.file
    assert home.merge(exported()) == home.merge(before) == counted(unchanged=1)
    assert home.file == merged
    assert home.tab == away.tab == {"A": 600, "B": -200, "C": -200, "D": -200}


def test_a_file_with_neither_ids_nor_dates_is_known_by_its_log(app):
    short, long = (file(*log, **ON_THE_TAB) for log in ([FIRST], [FIRST, A_WINS]))
    book = Book(app, file(**ON_THE_TAB))
    assert [book.merge(each) for each in (short, long, short, long)] == [
        *[counted(updated=1)] * 2,
        *[counted(unchanged=1)] * 2,
    ]
    assert book.merge(file(B_WINS, **ON_THE_TAB)) == counted(added=1)
    assert book.merge(file(FIRST, B_WINS, **ON_THE_TAB)) == counted(conflicts=1)


def test_games_that_are_alike_in_one_file_are_so_many_games(home):
    games = [result("2021-04-03", A=5, B=100)] * 3
    assert home.merge(group_of(*games[:2])) == counted(added=2)
    assert home.merge(group_of(*games)) == counted(added=1, unchanged=2)
    assert home.merge(result("2021-04-03", B=100, A=5)) == counted(unchanged=1)
    assert home.merge(result("2021-04-03", A=100, B=5)) == counted(added=1)
    assert home.wins == {"A": 3, "B": 1}


def test_two_copies_that_import_one_file_apart_have_its_games_once(home, away):
    past = group_of(result("2021-04-03", A=5, Zoe=100), example("an-evening"))
    assert home.merge(past) == away.merge(past) == counted(added=2)
    assert home.merge(away) == counted(unchanged=3)
    assert home.file["players"] == away.file["players"]


def test_a_game_played_here_is_not_added_again_from_a_spreadsheet(app):
    book = Book(app, file(A_WINS, **ON_THE_TAB) | {"started": EVENING, "day": "2025-03-01"})
    assert book.merge(result("2025-03-01", C=60, B=50, A=0)) == counted(unchanged=1)


def test_a_spreadsheet_with_one_figure_mended_asks_about_that_game(home):
    april = result("2021-04-03", A=5, B=100)
    home.merge(group_of(april, result("2021-05-01", A=9, B=100)))
    mended = group_of(april, result("2021-05-01", A=109, B=100))
    assert home.merge(mended) == home.merge(mended) == counted(unchanged=1, conflicts=1)


def test_an_export_without_ids_is_known_after_a_rename_and_a_new_date(home):
    home.add(A_WINS)
    home.page("/tab").submit("Paid: B")
    old = as_released(home.file)
    home.rename("B", "Bea")
    home.page("/games/1/date").submit("Save", date="2020-01-01")
    assert home.merge(old) == counted(unchanged=1)
    assert (home.tab, home.file["players"]) == ({"A": 200, "C": -200}, ["A", "Bea", "C"])


def test_an_export_from_before_a_rename_in_the_released_version_is_known(app):
    def released(name):
        played = round_(**{"A": 0, name: 50, "C": 60}) | {"at": EVENING}
        paid = {"from": name, "to": "A", "amount": 100, "currency": "GBP", "at": EVENING}
        game = file(played, **ON_THE_TAB | {"players": ["A", name, "C"]}) | {"started": EVENING}
        return group_of(game, payments=[paid])

    book = Book(app, released("Ben"))
    assert book.merge(released("Benn")) == counted(unchanged=1)
    assert (book.tab, book.file["players"]) == ({"A": 100, "C": -100}, ["A", "Ben", "C"])


def test_the_released_database_knows_its_own_exports(make_app, tmp_path):
    folder = DATA / "format-1"
    app = make_app()
    backups.restore(app.extensions["settings"].database, folder / "companion.sqlite3", tmp_path)
    with app.app_context():
        (group,) = all_groups()
    client, api = app.test_client(), f"/api/g/{group.play_key}"
    before = client.get(f"{api}/file").json
    export, game = (
        json.loads((folder / f"{name}.json").read_bytes()) for name in ("group", "game")
    )
    for data in (export, Book(app, export).file):
        assert client.post(f"{api}/merge", json=data).json == counted(
            unchanged=len(before["games"])
        )
    assert client.post(f"{api}/merge", json=game).json == counted(unchanged=1)
    assert as_released(client.get(f"{api}/file").json) == as_released(before)


def test_for_names_dates_and_archiving_the_later_change_wins(home, away):
    for book, name, day in [(away, "Zed", "2020-02-02"), (home, "Al", "2020-01-01")]:
        book.rename("A", name)
        book.page("/games/1/date").submit("Save", date=day)
    home.page("/games/1/table").submit("Archive")
    home.page("/games/1/table").submit("Bring back")
    away.page("/games/1/table").submit("Archive")
    files = home.file, away.file
    assert home.merge(files[1]) == away.merge(files[0]) == counted(updated=1)
    assert home.file == away.file
    (game,) = home.file["games"]
    assert (game["players"][0], game["day"], game["archived"]) == ("Al", "2020-01-01", True)


def test_another_groups_file_matches_by_name_and_leaves_this_groups_name(app, home):
    other = Book(app, file(round_(b=0, D=50), **ON_THE_TAB | {"players": "bD"}))
    for book, name in [(home, "Ours"), (other, "Theirs")]:
        book.page("/settings").submit("Save", group_name=name)
    assert "from another group" in home.page("/import").upload(other.file).when_imported().text
    assert home.merge(other) == counted(added=1)
    assert (home.file["name"], len(home.file["players"])) == ("Ours", 4)
    assert sorted(home.tab.values()) == [-100, 100]


def test_one_round_entered_on_both_copies_is_no_conflict(home, away):
    home.add(A_WINS)
    away.add(A_WINS)
    files = home.file, away.file
    assert home.merge(files[1]) == away.merge(files[0]) == counted(unchanged=1)
    assert home.file == away.file


class TestAGameThatHasGoneTwoWays:
    @pytest.fixture(autouse=True)
    def parted(self, home, away):
        home.add(A_WINS)
        away.add(B_WINS)
        assert home.merge(away) == home.merge(away) == counted(conflicts=1)

    def test_is_left_as_it_was_and_shows_both(self, home):
        assert (home.totals()["A"], home.wins["A"], home.tab["A"]) == (1, 1, 400)
        assert len(home.file["games"]) == len(home.file["games_set_aside"]) == 1
        assert "has gone two ways" in home.page("/games/1").text
        text = home.page().follow("Game 1 has gone two ways").text
        assert all(part in text for part in ("agree up to round 1", "A wins", "B wins", "+£4.00"))

    @pytest.mark.parametrize(("counts", "winner"), [(True, "A"), (False, "B")])
    def test_takes_the_choice_to_the_other_copy_and_keeps_both(self, home, away, counts, winner):
        stale = away.file
        home.page("/games/1/copies").submit(home.copy_that(counts=counts))
        assert home.merge(stale) == counted(unchanged=1)
        away.merge(home)
        assert away.file == home.file
        assert (away.tab[winner], sum(away.wins.values())) == (400, 1)
        assert "two ways" not in away.page().text
        assert "has replaced" not in home.page("/games/1").text
        assert ("has replaced" in away.page("/games/1").text) == counts
        away.page("/games/1/table").follow("Copies").submit(away.copy_that(counts=False))
        assert "has replaced" not in away.page("/games/1").text
        assert away.tab[winner] == -200

    def test_numbers_its_copies_alike_in_both_books(self, home, away):
        away.merge(home)
        assert home.copy_that(counts=True) == away.copy_that(counts=False)

    def test_is_asked_about_again_if_the_refused_copy_goes_on(self, home, away):
        home.page("/games/1/copies").submit(home.copy_that(counts=True))
        away.add(correction(1, round_(A=4, B=4, C=4)))
        assert home.merge(away) == counted(conflicts=1)
        assert len(home.file["games_set_aside"]) == 1

    def test_can_be_two_games_on_both_copies(self, home, away):
        away.merge(home)
        for book in (home, away):
            form = book.page("/games/1/copies")
            form.submit("different games")
            form.submit("different games")
        assert home.merge(away) == counted(unchanged=2)
        assert (home.wins, home.tab["C"]) == ({"A": 1, "B": 1, "C": 0}, -400)

    def test_is_not_chosen_from_a_stale_page(self, home, away):
        form = home.page("/games/1/copies")
        away.add(correction(1, round_(A=4, B=4, C=4)))
        home.merge(away)
        assert "copies have changed" in form.submit("Copy 2 is right").text
        assert home.totals()["A"] == 1

    def test_refuses_an_undo_that_was_meant_for_the_other_copy(self, home):
        board = home.page("/games/1")
        home.page("/games/1/copies").submit(home.copy_that(counts=False))
        assert board.submit("Undo").status == 409
        assert home.totals()["B"] == 2
        assert home.page("/games/1").submit("Undo").status == 200


def test_different_latecomers_in_one_seat_are_a_conflict(home, away):
    home.add(does("join", "Zoe"))
    away.add(does("join", "Yan"))
    assert home.merge(away) == counted(conflicts=1)


def test_hands_entered_for_a_round_that_a_merge_has_ended_are_not_carried_on(home, away):
    live = f"{home.path}/games/1/live"
    state = home.client.get(live).json
    edit = {"content": {"hand": {"left": "K"}}, "mark": {"phone": "a", "count": 1}}
    taps = {"round": state["round"], "edits": {state["seats"][0]["id"]: edit}}
    home.client.post(f"{home.path}/games/1/taps", json=taps)
    away.add(FIRST)
    home.merge(away)
    answer = home.client.post(f"{home.path}/games/1/taps", json=taps).json
    assert (answer["state"]["draft"], answer["instead"]["url"][-2:]) == ({}, "/2")


class TestPayments:
    @pytest.fixture
    def home(self, app):
        return Book(app, file(A_WINS, **ON_THE_TAB))

    def test_new_and_undone_ones_are_added(self, home, away):
        home.page("/tab").submit("Paid: B")
        away.merge(home)
        stale = home.file
        away.page("/tab").submit("Undo").submit("Paid: C")
        home.merge(away)
        home.merge(stale)
        assert home.tab == away.tab == {"A": 100, "B": -100}

    @pytest.mark.parametrize(("answer", "b_has"), [("paid once", None), ("paid twice", 100)])
    def test_the_same_one_on_both_copies_gets_a_question(self, home, away, answer, b_has):
        for book in (home, away):
            book.page("/tab").submit("Paid: B")
        files = home.file, away.file
        home.merge(files[1])
        away.merge(files[0])
        assert home.tab == away.tab == {"A": 100, "C": -100}
        assert len(home.file["payments"]) == 1
        home.page().follow("recorded twice").submit(answer)
        away.merge(home)
        assert (away.tab.get("B"), away.tab) == (b_has, home.tab)
        assert "Was it paid" not in away.page("/tab").text


def test_nothing_is_merged_from_a_file_with_a_fault(home):
    before = home.file
    data = group_of(file(), file(round_(North="X")))
    answer = home.client.post(f"{home.api}/merge", json=data)
    assert (answer.status_code, home.file) == (422, before)
    assert answer.json["error"]["message"].startswith("Game 2. Entry 1")


def test_a_page_on_another_site_may_read_and_merge_and_hears_refusals(visitor):
    game = visitor.game()
    client, asks = visitor.client, {"Origin": "https://pocket.example"}
    watch, wrong = f"/api/g/{game.watch_key}", f"/api/g/{'0' * 32}"
    answers = [
        client.options(f"{wrong}/merge", headers=asks),
        client.get(f"{watch}/file", headers=asks),
        client.post(f"/api{game.group}/merge", json=file(), headers=asks),
        client.post(f"{watch}/merge", json=file(), headers=asks),
        client.get(f"{wrong}/file", headers=asks),
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 403, 404]
    assert {answer.headers["Access-Control-Allow-Origin"] for answer in answers} == {"*"}
    assert not any("Set-Cookie" in answer.headers for answer in answers)
    assert "Access-Control-Allow-Origin" not in client.get(game.group).headers


def after_merging_both_ways(home, away):
    files = home.file, away.file
    home.merge(files[1])
    away.merge(files[0])
    assert (home.wins, home.tab) == (away.wins, away.tab)
    for book in (home, away):
        for data in files:
            assert book.merge(data)["unchanged"] == len(data["games"])
    assert sorted(g["id"] for g in home.file["games"]) == sorted(
        g["id"] for g in away.file["games"]
    )


DATED = {"started": EVENING, "day": "2025-03-01"}


@pytest.mark.parametrize(
    ("here", "there"),
    [
        (
            file(round_(A=9, B=9, C=9), **ON_THE_TAB),
            file(round_(A=9, B=9, C=9), A_WINS, **ON_THE_TAB),
        ),
        (file(**ON_THE_TAB) | DATED, file(A_WINS, **ON_THE_TAB) | DATED),
        (file(A_WINS, **ON_THE_TAB), file(A_WINS, **ON_THE_TAB) | DATED),
        (result("2025-03-01", A=0, B=50, C=60), file(A_WINS, **ON_THE_TAB) | DATED),
        (result("2025-03-01", A=0, B=50, C=60), result("2025-03-01", C=60, B=50, A=0)),
    ],
    ids=["further", "begun", "dated", "result and game", "columns moved"],
)
def test_one_game_that_each_copy_took_from_a_different_file_is_one_game(home, away, here, there):
    home.merge(here)
    away.merge(there)
    after_merging_both_ways(home, away)
    assert (len(home.file["games"]), home.wins["A"]) == (2, 1)
    assert home.tab.get("A", 0) == 200 * len(there["log"]) * (there["log"][0]["type"] == "round")


def test_a_guest_on_each_copy_can_turn_out_to_be_two_people(home, away):
    for book, name in [(home, "Carl"), (away, "Dora")]:
        book.page("/new").submit("Start the game", player=["A", "Guest"])
        book.add(round_(A=0, Guest=50), number=2)
        book.rename("Guest", name)
    after_merging_both_ways(home, away)
    assert home.tab == {"A": 200, "Carl": -100, "Dora": -100}


def test_an_undated_result_is_neither_a_game_in_play_nor_a_dated_one(app):
    book = Book(app, file(players="AB"))
    book.merge(result("2021-04-03", A=5, B=100))
    undated = [result(None, A=5, B=100), result(None, B=100, A=5)]
    assert [book.merge(each) for each in undated] == [counted(added=1), counted(unchanged=1)]
    assert book.totals() == {"A": 0, "B": 0}


def with_money(game, amount):
    return game | {"log": [game["log"][0] | {"net": {"A": amount, "B": -amount}}]}


MAY = result("2021-05-01", A=9, B=100)


@pytest.mark.parametrize(
    ("first", "mended", "effect"),
    [
        (MAY, with_money(MAY, 250), "updated"),
        (with_money(MAY, 2500), with_money(MAY, 250), "conflicts"),
        (result("2021-05-01", A=9, Bb=100), MAY, "conflicts"),
        (result("2012-05-01", A=9, B=100), MAY, "updated"),
    ],
    ids=["money added", "money", "name", "date"],
)
def test_a_mended_spreadsheet_doubles_nothing(home, first, mended, effect):
    april = result("2021-04-03", A=5, B=100)
    home.merge(group_of(april, first))
    assert home.merge(group_of(april, mended)) == counted(unchanged=1, **{effect: 1})
    assert home.merge(group_of(april, mended))["added"] == 0
    assert (home.wins["A"], home.file["games"][-1]["day"]) == (2, "2021-05-01")


def test_a_payment_on_both_copies_still_counts_when_one_record_is_undone(app):
    home = Book(app, file(A_WINS, **ON_THE_TAB))
    away = home.another_copy()
    for book in (home, away):
        book.page("/tab").submit("Paid: B")
    home.merge(away)
    assert "Was it paid" not in home.page("/tab").submit("Undo").text
    after_merging_both_ways(home, away)
    assert home.tab == {"A": 100, "C": -100}


def test_a_stale_page_does_not_overrule_another_phones_answer(app):
    home = Book(app, file(A_WINS, **ON_THE_TAB))
    away = home.another_copy()
    for book, points in [(home, 51), (away, 52)]:
        book.page("/tab").submit("Paid: B")
        book.add(correction(1, round_(A=0, B=points, C=60)))
    home.merge(away)
    for path, first, second in [
        ("/tab", "paid once", "paid twice"),
        ("/games/1/copies", home.copy_that(counts=True), home.copy_that(counts=False)),
    ]:
        form = home.page(path)
        assert [form.submit(each).status for each in (first, first, second)] == [200, 200, 409]
    assert (home.tab, home.totals()["B"]) == ({"A": 100, "C": -100}, 51)


def test_copies_that_part_at_any_kind_of_entry_can_be_shown(app):
    whole = eventful()
    for length in range(1, len(whole["log"])):
        book = Book(app, whole | {"log": [*whole["log"][:length], {"type": "stop"}]})
        assert book.merge(whole) == counted(conflicts=1)
        assert book.page("/games/1/copies").status == 200


def test_two_merges_at_once_do_not_both_add_a_game(home):
    days = [f"2021-04-{day:02}" for day in range(1, 29)]
    sheets = [
        group_of(*(result(day, **totals) for day in days))
        for totals in ({"A": 5, "B": 100}, {"B": 100, "A": 5})
    ]
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(
                lambda data: home.app.test_client().post(f"{home.api}/merge", json=data), sheets
            )
        )
    assert len(home.file["games"]) == 29


def test_an_export_that_was_edited_by_hand(home):
    home.add(A_WINS)
    home.page("/tab").submit("Paid")
    data = home.file
    twice = data | {"payments": [*data["payments"], data["payments"][0] | {"amount": 7}]}
    answer = home.client.post(f"{home.api}/merge", json=twice).json
    assert answer["error"]["message"].startswith("Payment 2: The id")
    copied = {name: value for name, value in home.game_file().items() if name != "id"}
    renamed = json.loads(json.dumps(copied).replace('"B"', '"Zed"')) | {"started": "2025-03-01"}
    assert home.merge(renamed) == counted(added=1)
    assert home.tab["Zed"] == -200
    dated = Book(home.app, home.game_file() | {"started": "2025-03-01"})
    assert dated.game_file()["day"] == "2025-03-01"
