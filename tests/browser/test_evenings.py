"""Whole games, through the pages."""

from playwright.sync_api import expect

from tests.support.games import FOUR, assert_standing, example, file, round_
from tests.support.phone import HOST, saved_log
from tests.support.servers import call


def enter_hand(phone, hand, declarer):
    if "points" in hand:
        phone.key("Points", *str(hand["points"]))
    elif "melds" in hand or "cards" in hand:
        phone.key("Whole hand")
        phone.cards(hand.get("cards") or " ".join([*hand["melds"], hand["left"]]))
        if "melds" in hand:
            expect(phone.pad).to_contain_text("New total")
            phone.key("Regroup")
        phone.next()
    elif not hand["left"]:
        phone.key("No spare")
    else:
        phone.cards(hand["left"])
        if not declarer:
            phone.next()


def test_an_evening_from_the_first_deal_to_the_pot_and_after_a_restart(own_server, new_phone):
    server = own_server
    phone = new_phone(server.url)
    page = phone.page
    assert page.evaluate("isSecureContext") is False
    for seat, name in enumerate(FOUR, 1):
        page.get_by_label(f"Seat {seat}").fill(name)
    page.get_by_label("Currency").select_option("GBP")
    page.locator("#stake").fill("0,50")
    page.get_by_label("Going down earns").check()
    page.get_by_label("Split of the pot").fill("2:1")
    phone.sees("1st takes £20.00 and 2nd takes £10.00")
    phone.press("Start the game")

    for number, entry in enumerate(example("an-evening")["log"], 1):
        phone.tap(phone.player(entry["down"]))
        for _ in entry["hands"]:
            name = phone.pad.locator("h3").inner_text()
            enter_hand(phone, entry["hands"][name], name == entry["down"])
        if phone.pad.is_visible():
            phone.key("Save")
        phone.sees(f"Round {number} is saved")

    server.kill()
    server.start()
    page.reload()
    phone.sees("East wins!")
    expect(phone.player("East")).to_contain_text("takes £5.67")
    api = page.url.replace(HOST, "127.0.0.1").replace("/g/", "/api/g/")
    assert_standing(call(api)[1], "an-evening")


def test_a_round_without_javascript(server, new_phone):
    links = server.new_game(file(players="AB"))
    phone = new_phone(links["url"], java_script_enabled=False)
    phone.tap(phone.player("A"))
    for name, cards in (("A", "6"), ("B", "k q 6 4")):
        phone.page.get_by_role("group", name=name).get_by_label("Cards or points").fill(cards)
    phone.press("Check the round")
    phone.press("Save the round")
    phone.sees_totals(6, 24)


def test_correcting_an_early_round_reverses_an_elimination(server, new_phone):
    links = server.new_game(example("in-play"))
    phone = new_phone(links["url"])
    expect(phone.player("North")).to_contain_text("out")
    phone.tap(phone.page.get_by_role("link", name="2", exact=True))
    phone.press("Correct")
    phone.tap(phone.hand_of("North"))
    for card in ("king", "jack"):
        phone.tap(phone.pad.get_by_label(f"Take back the {card}"))
    phone.page.reload()
    expect(phone.hand_of("North")).to_contain_text("+12")
    phone.key("See what changes")
    phone.sees("North is back in")
    phone.press("Save the correction")
    phone.sees_totals(90, 5, 91, 81)
    expect(phone.player("North")).to_contain_text("10 to go")


def test_a_correction_that_was_abandoned_does_not_come_back(server, new_phone):
    url = server.new_game(file(round_(A="K", B=1), players="AB"))["url"] + "/entries/1/correct"
    phone = new_phone(url)
    phone.tap(phone.hand_of("A"))
    phone.key("9", "See what changes")
    phone.press("Leave it as it is")
    expect(phone.open(url).hand_of("A")).to_contain_text("+10")


def test_two_games_on_the_tab_the_second_stopped_early_and_settled_to_zero(server, new_phone):
    links = server.new_game(file(players="ABC", limit=50, stake=100, currency="EUR", tab=True))
    phone, television = new_phone(links["url"]), new_phone(links["watch_url"])
    phone.points_round(10, 50, 60)
    phone.sees("A wins!")
    phone.press("Play again")
    phone.sees("Game 2")
    television.sees("Game 2")
    phone.points_round(10, 30, 45)
    television.sees_totals(10, 30, 45)
    phone.page.get_by_text("Chances of winning").tap()
    phone.sees("An estimate")
    for name in ("Table", "Stop now", "Stop the game", "Settle up"):
        phone.press(name)
    for left in (1, 0):
        phone.press("Paid")
        expect(phone.page.get_by_role("button", name="Paid")).to_have_count(left)
    expect(phone.page.get_by_text("is square")).to_have_count(3)
    assert len(saved_log(links, 1)) == 1
