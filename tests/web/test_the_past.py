"""The forms for totals from paper, for a bare result, and for sitting down again."""

import pytest

from tests.support.games import does, file, paper, result, round_

PAST = {"date": "2021-04-03", "player": ["Ann", "@north", "Cy"]}


def each(column, game, *values):
    ids = game.ids.values()
    return {f"{column}-{id_}": value for id_, value in zip(ids, values, strict=False)}


def paid(game):
    return [player["paid"] for player in game.standing["players"]]


@pytest.fixture
def game(visitor):
    return visitor.game(file(players="ABC", currency="GBP", stake=50, coin=10))


@pytest.mark.parametrize(
    ("kitty", "own", "expected"),
    [
        ("", [], [0, 0, 0]),
        ("£6", [], [200, 200, 200]),
        ("1,00", [], [40, 30, 30]),
        ("5", ["", "1"], [200, 100, 200]),
        ("", ["1", "0", "50p"], [100, 0, 50]),
    ],
)
def test_starting_from_paper(game, kitty, own, expected):
    form = game.page().follow("Start from totals on paper")
    typed = each("total", game, " 87", "0", "−5") | each("paid", game, *own)
    for _double_tap in range(2):
        board = form.submit("Start from these", typed, kitty=kitty)
    assert (game.totals, paid(game), len(game.log)) == ([87, 0, -5], expected, 1)
    assert "Round 1" in board.text
    assert "Start from totals" not in board.text + game.page("/table").text
    assert "Nothing was changed" in game.page("/entries/1/correct").submit("See what").text


@pytest.mark.parametrize(
    ("total", "kitty", "own", "why"),
    [
        ("", "", [], "There is no total for C: a blank is never 0"),
        ("4.5", "", [], "is not a total"),
        ("3", "1.05", [], "coins of £0.10"),
        ("3", "", ["1"], "Type what B has paid"),
        ("3", "1", ["2"], "come to £2.00, but the kitty is £1.00"),
        ("3", "9", ["1", "1", "1"], "come to £3.00, but the kitty is £9.00"),
    ],
)
def test_a_slip_on_the_paper_form_is_named_and_nothing_is_lost(game, total, kitty, own, why):
    typed = each("total", game, "87", "2", total) | each("paid", game, *own) | {"kitty": kitty}
    page = game.page("/enter/paper").submit("Start from these", typed)
    assert (page.status, game.log) == (422, [])
    assert why in page.text
    assert "ntry 1" not in page.text
    assert {name: page.value(name) for name in typed} == typed


def test_impossible_points_lead_to_the_paper_form_only_before_the_first_round(game):
    typed = each("way", game, *["points"] * 3) | each("hand", game, "87", "0", "12")
    refused = game.page("/enter/round").submit("Check the round", typed)
    refused.follow("Start from totals on paper").submit("Start from these")
    assert game.totals == [87, 0, 12]
    assert "on paper" not in game.page("/enter/round").submit("Check the round", typed).text


def test_a_stale_paper_form_is_refused_after_a_round(game):
    form = game.page("/enter/paper")
    game.add(round_(A=1, B=2, C=3))
    stale = form.submit("Start from these", each("total", game, "5", "5", "5"))
    assert "Round 1 was saved" in stale.text
    assert "too late" in stale.submit("Start from these").text


def test_the_chart_starts_from_the_totals_on_paper(visitor):
    game = visitor.game(file(paper(A=80, B=0), round_(A=0, B=0), players="AB"))
    for line in game.page().soup.select(".chart polyline"):
        start, end = (point.split(",")[1] for point in line["points"].split())
        assert start == end


def test_a_past_result_is_saved_once_and_goes_on_the_tab(visitor):
    group = visitor.game().group
    form = visitor.get(f"{group}/result")
    typed = PAST | {"place": ["2nd", "1", "3."], "net": ["", "+£2,50", "-2.5"]}
    for _double_tap in range(2):
        board = form.submit("Save the result", typed, currency="GBP", tab="y")
    assert board.path == f"{group}/games/2"
    assert "3 Apr 2021 North wins!" in board.text
    assert [total.text for total in board.soup.select(".total")] == [""] * 3
    assert "Cy pays North £2.50" in visitor.get(f"{group}/tab").text
    for path in ("", "/result", "/history", "/ledger", "/table", "/entries/1"):
        text = visitor.get(board.path + path).text
        assert not [noise for noise in ("round", "limit", "Rules", " 0 ") if noise in text], path
    assert "1st North (+£2.50)" in board.follow("Share the result").text


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"date": ""}, "Give the date"),
        ({"date": "03/04/2021"}, "is not a date"),
        ({"date": "2999-01-01"}, "has not come yet"),
        ({"date": "0021-01-01"}, "21"),
        ({"total": ["", "", ""]}, "needs everyone's total"),
        ({"total": ["1", "", "3"]}, "no total for North"),
        ({"place": ["1", "0", "2"]}, "is not a place"),
        ({"net": ["5", "-4", ""]}, "5 counters and the losses to 4"),
        ({"tab": "y"}, "nothing can go on the tab"),
        ({"player": ["Ann", "", "Cy"]}, "Row 2 has figures but no name"),
        ({"player": ["Ann", "ann", "Cy"]}, "are one name"),
        ({"player": [f"P{n}" for n in range(30)]}, "at most 29 players"),
    ],
)
def test_a_slip_in_a_past_result_is_named_and_nothing_is_saved(visitor, typed, why):
    group = visitor.game().group
    typed = PAST | {"total": ["1", "2", "3"]} | typed
    page = visitor.get(f"{group}/result").submit("Save the result", typed)
    assert (page.status, visitor.get(f"{group}/games/2").status) == (422, 404)
    assert why in page.soup.find(role="alert").text
    assert [field["value"] for field in page.soup.select("[name=total]")][:3] == typed["total"]


def test_a_result_of_twenty_gets_the_packs_that_it_needs(visitor):
    form = visitor.get(f"{visitor.game().group}/result")
    numbers = [str(n) for n in range(20)]
    board = form.submit("Save the result", PAST, player=[f"P{n}" for n in numbers], total=numbers)
    assert "P0 wins!" in board.text


def test_correcting_a_result_and_its_currency(visitor):
    game = visitor.game(file(result(totals=[10, 20, 30], net=[3, -3]), players="ABC"))
    form = game.page("/table").follow("Correct the result")
    assert "Nothing was changed" in form.submit("See what changes").text
    shown = form.submit("See what changes", {"total-1": "25"})
    assert "The winner changes: B wins" in shown.text
    shown.submit("Save the correction")
    form = game.page("/table").follow("Correct the currency")
    assert "Limit" not in form.text
    form.submit("See what changes", currency="EUR").submit("Save the correction")
    assert (game.totals, paid(game)) == ([25, 20, 30], [0, 300, 0])
    for _ in range(3):
        board = game.page().submit("Undo")
    assert not game.standing["finished"]
    board.follow("Put it back").submit("Restore it")
    assert (game.totals, paid(game)) == ([10, 20, 30], [0, 3, 0])


def test_a_retired_player_is_offered_a_seat_again(visitor):
    log = [round_(A=10, B=30, C=20), does("retire", "B"), round_(A=1, C=5)]
    game = visitor.game(file(*log, players="ABC", currency="GBP", stake=50))
    form = game.page("/enter/join")
    assert "B sits down again at 30, and pays £0.50" in form.text
    chosen = form.soup.find("input", attrs={"name": "returning"})["value"]
    assert "one at a time" in form.submit("Sit down", returning=chosen, player="Di").text
    assert "B sat down again" in form.submit("Sit down", returning=chosen).text
    assert "B sat down again" in game.page("/history").text
    assert "Nothing was changed" in game.page("/entries/4/correct").submit("See what").text
    assert "B's return lapses" in game.page("/entries/2/void").text
