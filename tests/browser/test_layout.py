"""What is in view, on a small phone and on a television."""

import pytest
from playwright.sync_api import expect

from tests.support.games import file, round_

SIX = ["North", "East", "South", "West", "Northeast", "Southwest"]
EIGHT = ["Christopher A", "Christopher B", *SIX]
SCROLLS = "box => [box.scrollWidth > box.clientWidth, box.scrollHeight > box.clientHeight + 1]"


def after_ten_rounds(server, players):
    played = round_(players[0], **{name: 1 + seat for seat, name in enumerate(players)})
    rules = {"limit": 200, "currency": "GBP", "stake": 25}
    return server.new_game(file(*[played] * 10, players=players, **rules))


def top_of(phone, selector):
    return phone.page.locator(selector).first.bounding_box()["y"]


def test_from_home_names_alone_start_a_game_with_its_set_up_in_view(server, new_phone):
    phone = new_phone(server.url)
    for link in ("Check a hand", "Español"):
        expect(phone.page.get_by_role("link", name=link)).to_be_in_viewport(ratio=1)
    phone.page.get_by_label("Seat 1").fill("North")
    phone.page.get_by_label("Seat 2").fill("South")
    phone.press("Start the game")
    phone.page.set_viewport_size({"width": 390, "height": 844})
    for text in ("Keep a recovery card", "Play on everyone's phone", "Whose phone is this?"):
        expect(phone.page.get_by_text(text)).to_be_in_viewport()


def test_six_columns_fit_360_pixels_between_the_players_and_the_set_up(server, new_phone):
    phone = new_phone(after_ten_rounds(server, SIX)["url"])
    assert phone.page.locator(".scrolls").evaluate(SCROLLS) == [False, False]
    assert top_of(phone, ".kitty") < top_of(phone, ".sheet") < 800 < top_of(phone, ".extras")
    phone.tap(phone.page.locator(".sheet td").nth(8))
    expect(phone.page.locator("h1")).to_have_text("Round 9")


def test_a_sheet_that_scrolls_sideways_has_a_shadow_until_its_end(server, new_phone):
    page = new_phone(after_ten_rounds(server, EIGHT)["url"]).page
    sheet = page.locator(".scrolls")
    sheet.evaluate("box => { box.firstElementChild.style.visibility = 'hidden' }")
    sheet.scroll_into_view_if_needed()
    box = sheet.bounding_box()

    def shade(x):
        return page.screenshot(clip={"x": box["x"] + x, "y": 320, "width": 2, "height": 2})

    assert shade(box["width"] - 4) != shade(150)
    sheet.evaluate("box => { box.scrollLeft = box.scrollWidth }")
    assert shade(box["width"] - 4) == shade(150)


@pytest.mark.parametrize("players", [SIX, [*EIGHT, *"ABCD"]])
def test_a_television_shows_everything_without_scrolling(server, new_phone, players):
    link = after_ten_rounds(server, players)["watch_url"]
    page = new_phone(link, viewport={"width": 1920, "height": 1080}, is_mobile=False).page
    assert page.locator("html").evaluate(SCROLLS) == [False, False]
    for part in page.locator(".player, .kitty, .chart, .code img, .sheet thead").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.locator(".total").first.bounding_box()["height"] > 75
