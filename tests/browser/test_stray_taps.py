"""A tap counts only on what was there when the finger set out."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.games import file, round_
from tests.support.phone import saved_log
from tests.support.servers import call


@pytest.fixture
def links(server):
    return server.new_game(file(players="ABC", limit=200))


@pytest.fixture
def phone(new_phone, links):
    return new_phone(links["url"])


def key(phone, action, value=None):
    chosen = f'[data-value="{value}"]' if value else ""
    return phone.pad.locator(f"[data-do={action}]{chosen}:visible")


def tap_quickly(phone, *keys):
    phone.hurry(after_taps=1)
    for each in keys:
        phone.touch(phone.middle_of(key(phone, *each.split("="))), time.time() + 0.05)


def watch_keypad(phone):
    """Gives a function that says when the keypad last opened or closed."""
    phone.pad.evaluate(
        """pad => new MutationObserver(() => { window.toggled = Date.now() })
            .observe(pad, { attributeFilter: ["open"] })"""
    )
    return lambda: phone.page.evaluate("window.toggled") / 1000


def test_quick_deliberate_taps_all_count(phone):
    phone.tap(phone.player("A"))
    tap_quickly(
        phone, "card=4", *["card=K"] * 2, "card=Q", "next", *["card=9"] * 3, "erase", "next"
    )
    phone.sees_totals(4, 30, 18)


def test_so_do_quick_digits_across_players(phone):
    phone.press("Points only")
    for points in ("11", "22", "23"):
        tap_quickly(phone, *(f"digit={digit}" for digit in points), "next")
    phone.sees_totals(11, 22, 23)


def test_the_same_key_counts_again_after_a_moment(phone):
    phone.tap(phone.player("A"))
    phone.double_tap(key(phone, "card", "4"), 900)
    expect(phone.hand_of("B")).to_contain_text("4+0")


def test_save_just_after_another_phone_saved_starts_no_round(new_phone, server):
    # Enough players for a row of the board to lie under Save.
    players = [f"P{n}" for n in range(6)]
    links = server.new_game(file(players=players))
    phone = new_phone(links["url"], viewport={"width": 360, "height": 520})
    phone.press("Points only")
    phone.page.evaluate("scrollTo(0, 0)")
    phone.type_points(*[11] * 6)
    save = phone.middle_of(key(phone, "next"))
    phone.hurry()
    toggled_at = watch_keypad(phone)
    entry = round_(**dict.fromkeys(players, 11))
    call(f"{links['api_url']}/log", {"id": "x", "version": 0, "entry": entry})
    expect(phone.pad).to_be_hidden()
    under = "({x, y}) => Boolean(document.elementFromPoint(x, y).closest('a.player'))"
    assert phone.page.evaluate(under, save)
    phone.touch(save, toggled_at() + 0.4)
    assert (phone.pad.is_visible(), call(f"{links['url']}/live")[1]["draft"]) == (False, {})
    phone.touch(save, time.time() + 1)
    expect(phone.pad).to_be_visible()


def test_a_tap_meant_for_the_board_does_not_land_on_a_keypad_that_another_phone_opened(
    new_phone, links, phone
):
    seated = new_phone(links["url"])
    seated.take_seat("B")
    seated.page.wait_for_timeout(800)
    seated.hurry()
    toggled_at = watch_keypad(seated)
    phone.tap(phone.player("A"))
    expect(seated.pad).to_be_visible()
    seated.touch(seated.middle_of(key(seated, "special")), toggled_at() + 0.3)
    expect(seated.hand_of("B")).to_contain_text("not entered")


def test_another_phones_taps_do_not_swallow_this_ones(new_phone, links, phone):
    other = new_phone(links["url"])
    other.take_seat("C")
    phone.tap(phone.player("A"))
    phone.cards("4")
    other.cards("5")
    phone.page.wait_for_timeout(800)
    phone.hurry()
    for card, total in [("6", 11), ("7", 18)]:
        other.cards(card)
        expect(phone.hand_of("C")).to_contain_text(f"+{total}")
        phone.touch(phone.middle_of(key(phone, "card", "K")), time.time())
    expect(phone.hand_of("B")).to_contain_text("+20")


def test_a_tap_that_meets_a_page_just_as_it_arrives_does_nothing(links, phone):
    for number in range(2):
        call(
            f"{links['api_url']}/log",
            {"id": str(number), "version": number, "entry": round_(A=1, B=1, C=1)},
        )
    phone.hurry()
    phone.page.reload()
    arrived = phone.page.evaluate("performance.timeOrigin + performance.now()") / 1000
    phone.touch(phone.middle_of(phone.page.get_by_role("button", name="Undo")), arrived)
    phone.page.wait_for_timeout(300)
    assert len(saved_log(links, 2)) == 2
