"""Entering hands from a photo, with the real reader."""

import io

from PIL import ExifTags, Image
from playwright.sync_api import expect

from tests.support.games import file
from tests.support.phone import saved_log
from tests.support.photos import photo_of

TABLE = [
    "KS KD 3H 3D 3C 9C 10S",
    "7H 7S 7D 8C 8D 8S 4S",
    "KH KC 3S 9D 6D 7C JS",
    "9H 10H JH QC QD AS 6C",
]


def screen_of(phone):
    return phone.page.locator("dialog.photo")


def take(phone, key):
    """Opens the camera. What it returns takes the photo, which is two taps: the shutter and OK."""
    with phone.page.expect_file_chooser() as camera:
        phone.tap(key)

    def shoot(jpeg):
        phone.taps += 2
        camera.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": jpeg})

    return shoot


def on_screen(phone, label):
    return screen_of(phone).get_by_role("button", name=label).last


def on_its_side(jpeg):
    """As a phone stores it: turned, with a note that says so."""
    note, turned = Image.Exif(), io.BytesIO()
    note[ExifTags.Base.Orientation] = 6
    Image.open(io.BytesIO(jpeg)).rotate(90, expand=True).save(turned, "JPEG", exif=note, quality=92)
    return turned.getvalue()


def test_a_round_of_four_takes_six_taps_at_most_and_a_wrong_card_is_mended(server, new_phone):
    links, photo = server.new_game(file()), on_its_side(photo_of(TABLE))
    phone = new_phone(links["url"])
    screen, key = screen_of(phone), phone.page.locator("#live .camera")
    take(phone, key)(photo)
    phone.tap(on_screen(phone, "West"))
    expect(on_screen(phone, "Save")).to_contain_text("North +4East +55South +27West +39")
    phone.double_tap(on_screen(phone, "Save"), 150)
    phone.sees_totals(4, 55, 27, 39)
    assert phone.taps + 1 <= 6
    assert [entry["down"] for entry in saved_log(links, 1)] == ["North"]
    expect(phone.pad).to_be_hidden()
    phone.calm_down()

    # The ten of spades is taken for a misread king, which makes a set.
    take(phone, key)(photo)
    # Save appears under the second tap.
    phone.double_tap(on_screen(phone, "West"), 500)
    expect(on_screen(phone, "Save")).to_be_visible()
    phone.calm_down()
    phone.tap(screen.locator("[data-do=holder]").first)
    phone.tap(on_screen(phone, "North"))
    phone.tap(on_screen(phone, "The other way round"))
    mark = screen.locator('[data-card="10S"] .halo').bounding_box()
    phone.page.touchscreen.tap(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
    phone.tap(screen.locator('.deck [data-value="KC"]'))
    phone.tap(on_screen(phone, "Save"))
    phone.sees_totals(4 + 9, 55 + 27, 27 + 55, 39 + 4)
    assert "KC" in saved_log(links, 2)[1]["hands"]["North"]["cards"]


def test_photos_mix_with_another_phones_taps_and_never_slip_into_the_next_round(server, new_phone):
    links, photo = server.new_game(file(players=["North", "East"])), photo_of(TABLE[:1], "apart")
    phone, other = new_phone(links["url"]), new_phone(links["url"])
    key = phone.pad.locator(".camera")
    phone.tap(phone.player("North"))
    phone.cards("3")
    take(phone, key)(photo)
    expect(on_screen(phone, "Save")).to_be_visible()
    other.press("Continue")
    other.tap(other.hand_of("East"))
    other.cards("K")
    phone.sees("This replaces what was entered for East.")
    phone.page.go_back()
    expect(screen_of(phone)).to_have_count(0)
    expect(phone.hand_of("East")).to_contain_text("+10")

    shoot = take(phone, key)
    other.next()
    other.sees_totals(3, 10)
    shoot(photo)
    phone.sees("has ended on another phone")
    phone.tap(on_screen(phone, "Use it for round 2"))
    phone.tap(on_screen(phone, "Use this hand"))
    expect(phone.hand_of("East")).to_contain_text("+39")
    expect(phone.hand_of("North")).to_have_attribute("aria-current", "true")


def test_a_hand_to_check_outlasts_a_dropped_line_and_is_not_taken_a_card_short(server, new_phone):
    phone = new_phone(f"{server.url}/check")
    shoot = take(phone, phone.page.locator(".camera"))
    expect(screen_of(phone)).to_be_visible()
    phone.context.set_offline(True)
    shoot(photo_of(["9H 10H JH QC QD KS"], "apart"))
    phone.sees("The photo is kept")
    phone.context.set_offline(False)
    phone.tap(on_screen(phone, "Send it again"))
    phone.sees("This hand is a card short.")
    expect(on_screen(phone, "Use this hand")).to_have_count(0)
    phone.tap(on_screen(phone, "Add a card"))
    phone.tap(screen_of(phone).locator('.deck [data-value="QS"]'))
    phone.tap(on_screen(phone, "Use this hand"))
    expect(phone.page.locator("#verdict h2")).to_contain_text("counts 10")
    phone.page.reload()
    expect(phone.page.locator(".held .card")).to_have_count(7)
