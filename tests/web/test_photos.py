"""The routes behind the camera key. What the nets see is tested in tests/photo."""

import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from waitress.adjustments import Adjustments

from companion.photo.limits import LARGEST_PHOTO
from companion.photo.sights import Known, Reading
from companion.store.database import db
from companion.web import photo_queue
from companion.web.pages.photos import KEPT_IN_MEMORY, PHOTOS
from companion.web.photo_hands import MOST_HANDS
from tests.support.client import Visitor
from tests.support.games import file, round_
from tests.support.photos import photo_of

GOES_DOWN, LOWER = "5H 6H 7H 8C 8D 8S 4S", "9H 10H JH QC QD QS 3C"
CANNOT, SIX = "KS KD 3D 4D 5D 9C 10S", "KH KC 3S 4H 6D 7C"
POOL = "AS 2S 3S 4H 5H 6H 9C 9D 9S KC KD KH KS"


def send(client, path, raw=b"photo", **more):
    return client.post(path, data=raw, content_type="image/jpeg", **more)


def camera_on(page):
    found = page.soup.find(attrs={"data-camera": True})
    return json.loads(found["data-camera"]) if found and found["data-camera"] else None


def judged(game, slots=None, down=None, **hands):
    """Hands are named after their holders, and one that ends in a full stop is a leftover."""
    ids = game.ids
    seen = [
        {"cards": text.strip(".").split(), "holder": ids.get(name), "leftover": "." in text}
        for name, text in hands.items()
    ]
    sent = {"hands": seen, "slots": slots or {}, "down": down}
    answer = game.client.post(f"{game.board}/photo/hands", json=sent)
    assert answer.status_code == 200, answer.json
    return answer.json


@pytest.fixture
def game(visitor):
    return visitor.game()


@pytest.fixture
def asked(monkeypatch):
    """What the reader is told of the game, for each photo that gets as far as the reader."""
    known = []
    monkeypatch.setattr(photo_queue, "_read", lambda _raw, it: known.append(it) or Reading(()))
    return known


def test_a_photo_is_read_and_leaves_nothing_behind(app, game, caplog):
    def stored():
        files = app.extensions["settings"].data.rglob("*")
        return {
            path: path.read_bytes() for path in files if path.is_file() and "-shm" not in path.name
        }

    before = stored()
    (hand,) = send(game.client, f"{game.board}/photo", photo_of([LOWER])).json["hands"]
    assert sorted(seen["card"] for seen in hand) == sorted(LOWER.split())
    assert all(0 < seen["x"] < 1 and 0 < seen["y"] < 1 for seen in hand)
    assert stored() == before
    assert not caplog.records


def test_what_is_no_photo_is_refused_in_the_phones_language(game):
    english, spanish = (
        send(game.client, f"{game.board}/photo", headers={"Accept-Language": code})
        for code in ("en", "es")
    )
    assert (english.status_code, english.json["error"]["code"]) == (422, "bad_photo")
    assert english.json["error"]["message"] != spanish.json["error"]["message"]


def test_the_reader_is_told_the_rules_of_the_page(visitor, asked):
    game = visitor.game(
        file(round_(North=1, East=2, South=3, West=60), hand_size=10, packs=3, limit=50)
    )
    pages = (game.page(), game.page("/entries/1/correct"), visitor.get(f"{game.watch}/check"))
    for page in (*pages, visitor.get("/check?game=pool")):
        assert send(visitor.client, camera_on(page)["read"]).status_code == 200
    told = [(known.hand_size, known.packs, known.players) for known in asked]
    assert told == [(10, 3, 3), (10, 3, 4), (10, 3, MOST_HANDS), (13, 2, MOST_HANDS)]
    assert asked[-1] == Known(13, 2, 2, MOST_HANDS)


@pytest.mark.parametrize("name", ["chinchon", "points"])
def test_other_cards_and_no_cards_have_no_key(visitor, asked, name):
    game = visitor.game(file(game=name))
    assert not camera_on(game.page()) and not camera_on(game.page("/check"))
    assert not game.page().soup.select(".camera")
    assert send(game.client, f"{game.board}/photo").status_code == 422
    assert not asked


def test_too_many_bytes_and_a_form_are_refused_unread(game, asked):
    body = io.BytesIO(bytes(LARGEST_PHOTO + 1))
    answer = game.client.post("/check/photo", input_stream=body, content_type="image/jpeg")
    assert (answer.status_code, body.tell()) == (413, 0)
    assert "16 MB" in answer.json["error"]["message"]
    assert game.client.post("/check/photo", data={"photo": "x"}).status_code == 400
    assert not asked
    assert send(game.client, "/check/photo", bytes(LARGEST_PHOTO)).status_code == 200


def test_what_our_pages_send_is_too_small_for_waitress_to_put_on_disk():
    assert Adjustments.inbuf_overflow > KEPT_IN_MEMORY


def test_each_address_has_its_own_rate(make_app, asked):
    game = Visitor(make_app(ratelimit_enabled=True)).game()
    path = f"{game.board}/photo"
    statuses = [send(game.client, path).status_code for _ in range(PHOTOS.amount + 1)]
    assert statuses == [200] * PHOTOS.amount + [429]
    assert send(game.client, "/check/photo").json["error"]["code"] == "rate_limited"
    assert send(game.client, path, environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 200
    assert game.add(round_(North=1, East=2, South=3, West=4)).status_code == 201


def test_photos_wait_their_turn_and_hold_up_no_save(app, game, monkeypatch):
    begun, may_end = [], threading.Event()

    def read_slowly(raw, _known):
        begun.append(raw)
        assert may_end.wait(30)
        return Reading(())

    monkeypatch.setattr(photo_queue, "_read", read_slowly)
    path, count = f"{game.board}/photo", photo_queue.MOST_PHOTOS + 1
    with ThreadPoolExecutor(count) as phones:
        answers = as_completed(phones.submit(send, app.test_client(), path) for _ in range(count))
        try:
            refused = next(answers).result()
            assert (refused.status_code, refused.json["error"]["code"]) == (503, "busy")
            with app.app_context():
                assert db.engine.pool.checkedout() == 0
            assert game.add(round_(North=1, East=2, South=3, West=4)).status_code == 201
            assert len(begun) == 1
        finally:
            may_end.set()
        assert [each.result().status_code for each in answers] == [200] * photo_queue.MOST_PHOTOS
    assert send(game.client, path).status_code == 200


@pytest.mark.parametrize(
    ("hands", "sizes"),
    [
        ([CANNOT], ["whole"]),
        ([SIX], ["short"]),
        ([f"{SIX}."], ["leftover"]),
        (["KH 4H", "9C"], ["leftover", "leftover"]),
        (["KH 4H", CANNOT], ["short", "whole"]),
        ([f"{CANNOT} AS.", "KH"], ["over", "short"]),
    ],
)
def test_a_hand_that_may_lack_a_card_is_not_scored_unasked(game, hands, sizes):
    answer = judged(game, **dict(zip(("North", "East"), hands, strict=False)))
    assert [hand["size"] for hand in answer["hands"]] == sizes
    for hand, result in zip(answer["hands"], answer["results"].values(), strict=False):
        assert bool(hand["hand"]) == bool(result) == (hand["size"] in ("whole", "leftover"))


@pytest.mark.parametrize(
    ("rules", "most_left"), [({}, 4), ({"hand_size": 10}, 7), ({"game": "pool"}, 7)]
)
def test_more_cards_than_melds_could_leave_are_a_short_hand(visitor, rules, most_left):
    game, cards = visitor.game(file(**rules)), POOL.split()
    answers = [judged(game, North=" ".join(cards[:count])) for count in (most_left, most_left + 1)]
    assert [answer["hands"][0]["size"] for answer in answers] == ["leftover", "short"]


def test_the_sums_are_those_of_the_round_and_nothing_is_stored(game):
    before, ids = game.state, game.ids
    slots = {ids["West"]: {"hand": {"left": "K 9"}}, ids["East"]: {"hand": {"points": 50}}}
    answer = judged(game, slots, North=GOES_DOWN, East=CANNOT, South="4C 7D.")
    assert answer["down"] == ids["North"]
    # South's four is laid off on the spare.
    assert [result["points"] for result in answer["results"].values()] == [4, 39, 7, 19]
    assert answer["hands"][1]["result"]["melds"] == [["3D", "4D", "5D"]]
    assert [hand["mayGoDown"] for hand in answer["hands"]] == [True, False, False]
    assert game.state == before


@pytest.mark.parametrize(
    ("hands", "named", "down", "why"),
    [
        ({"North": CANNOT}, None, None, None),
        ({"North": GOES_DOWN, "East": LOWER}, None, "East", "East has the lowest"),
        ({"North": LOWER, "East": LOWER}, None, None, "More than one hand"),
        ({"North": GOES_DOWN, "East": LOWER}, "North", "North", None),
        ({"North": GOES_DOWN}, "West", "West", None),
        ({"North": GOES_DOWN, "East": CANNOT}, "East", "North", "East was named"),
        ({"North": GOES_DOWN, "East": SIX}, "East", "East", None),
        ({"East": CANNOT}, "East", "East", None),
        ({"North": GOES_DOWN, "East": "AC 3C 4C 5C 6C 7C 2C"}, None, "East", "the lowest"),
    ],
)
def test_who_is_proposed_as_going_down(game, hands, named, down, why):
    answer = judged(game, {"down": {"player": game.ids.get(named)}}, **hands)
    assert answer["down"] == game.ids.get(down)
    assert why in answer["why"] if why else answer["why"] is None


def test_points_only_does_not_stand_against_a_hand_that_goes_down(game):
    nobody = {"down": {"player": 0}}
    assert judged(game, nobody, North=GOES_DOWN, East=CANNOT)["down"] == game.ids["North"]
    assert judged(game, nobody, East=CANNOT)["down"] == 0


def test_a_choice_beside_the_photo_stands_even_if_it_is_a_false_call(game):
    east = game.ids["East"]
    answer = judged(game, down=east, North=GOES_DOWN, East=CANNOT)
    assert answer["down"] == east and answer["results"][str(east)]["falseCall"]
    assert judged(game, down=0, North=GOES_DOWN)["down"] == 0


def test_a_card_too_many_is_named_with_those_entered_by_taps(visitor):
    game = visitor.game(file(packs=1))
    slots = {game.ids["West"]: {"hand": {"left": "KS"}}}
    assert judged(game, slots, North=CANNOT)["tooMany"] == ["KS"]
    assert judged(game, slots, West=CANNOT)["tooMany"] == []


def test_pool_has_no_sum_before_the_cut(visitor):
    game = visitor.game(file(game="pool"))
    assert judged(game, North=POOL)["hands"][0]["result"] is None
    assert judged(game, {"wild": {"wild": "7"}}, North=POOL)["down"] == game.ids["North"]


def test_a_hand_to_check_counts_as_the_page_will_say(visitor):
    sent = {"hands": [{"cards": ["5H", "6H", "7H", "KS"]}]}
    answer = visitor.client.post(camera_on(visitor.get("/check"))["hands"], json=sent)
    assert answer.json["hands"][0]["result"]["points"] == 10
    assert "counts 10" in visitor.get("/check?cards=5H 6H 7H KS").text


@pytest.mark.parametrize(
    ("query", "sent"),
    [
        ("", {"hands": [{"cards": ["11H"]}]}),
        ("", {"hands": [{"cards": ["K"]}]}),
        ("", {"hands": [{"cards": ["KS"]}] * 21}),
        ("?rules=[]", {"hands": []}),
        ('?rules={"hand_size":99}', {"hands": []}),
    ],
)
def test_bad_hands_and_rules_are_refused_with_a_reason(visitor, query, sent):
    answer = visitor.client.post(f"/check/photo/hands{query}", json=sent)
    assert answer.status_code == 422 and answer.json["error"]["message"]
