"""What the keypad and the live board ask the server. Only the app's own pages use these."""

from typing import Annotated, Any

from flask import Blueprint, Response, request, url_for
from pydantic import TypeAdapter

from companion.game.draft import AT_MOST_A_TABLE, Content, SlotName, from_round
from companion.game.entries import Correction, FalseCall, Round
from companion.game.history import entry_name
from companion.game.json_text import read_json
from companion.game.table import Table
from companion.rules.refusal import Refusal
from companion.rules.validation import validated
from companion.store.drafts import came_late, ended_by, sync
from companion.store.games import StoredGame
from companion.web.access import GAME, game_number, this_game, visit, watchable
from companion.web.errors import as_json
from companion.web.keypad_state import keypad_state
from companion.web.occasions import occasion_now, scene
from companion.web.older_pages import as_the_page_reads_it, page_has
from companion.web.pages.board import live_board, live_state
from companion.web.waiting import hold
from companion.words.language import _
from companion.words.phrases import capital
from companion.words.telling import tell

blueprint = Blueprint("keypad", __name__, url_prefix=GAME)
_SLOTS: TypeAdapter[dict[str, Content]] = TypeAdapter(
    Annotated[dict[SlotName, Content], AT_MOST_A_TABLE]
)


def sent_json() -> object:
    # Another site's form cannot send this type.
    if not request.is_json:
        raise Refusal("bad_json", "Send application/json")
    return read_json(request.get_data())


def round_at(position: int | None) -> tuple[Table, dict[str, int]]:
    """The table before a round, and its players with their ids. None is the round in play."""
    stored = this_game()
    if position is None:
        table = stored.game.table
        return table, stored.with_ids([] if table.finished else table.still_in)
    played = stored.game.versions(position)[0]
    if not isinstance(played, Round):
        raise Refusal("not_found", _("Entry {number} is not a round", number=position))
    table = stored.game.table_before(position)
    return table, stored.with_ids([name for name in table.names if name in played.hands])


def _news(stored: StoredGame) -> dict[str, Any]:
    """The board goes along only if the phone's own is out of date."""
    state = live_state(visit().group, stored)
    if stored.replay_key != page_has("replayKey"):
        state["board"] = live_board(stored)
    return as_the_page_reads_it(state)


def _ending(stored: StoredGame, draft_number: int) -> dict[str, Any] | None:
    """What ended the draft that a phone is still holding, if anything has."""
    position = ended_by(stored, draft_number)
    if position is None:
        return None
    match entry := stored.game.log[position - 1]:
        case Round():
            url = url_for("corrections.entry", position=position)
            return {"slots": from_round(entry, stored.ids), "url": url}
        case FalseCall():
            return {"falseCall": stored.ids[entry.player]}
        case Correction():
            name = capital(tell(entry_name(stored.game, entry.entry)))
            if entry.replacement:
                return {"correction": _("{entry} was put back", entry=name)}
            return {"correction": _("{entry} was taken back", entry=name)}
    return None


@blueprint.get("/live")
@watchable
def live() -> Response | dict[str, Any]:
    stored = this_game()
    held = hold() if page_has("changeCount") == str(stored.change_count) else None
    return held or _news(stored)


@blueprint.get("/occasion")
@watchable
def occasion() -> str:
    step = occasion_now(this_game())
    return scene(this_game(), step) if step else ""


@blueprint.post("/taps")
def taps() -> dict[str, Any]:
    synced = sync(visit().group, game_number(), sent_json())
    sent = synced.taps
    instead = None if synced.saved else _ending(synced.stored, sent.round)
    answer = {"clashes": synced.clashes, "saved": synced.saved, "instead": instead}
    if synced.saved and sent.save and came_late(synced.stored, sent.save):
        answer["late"] = True
    refusal = as_json(synced.refusal) if synced.refusal else {}
    return answer | refusal | {"state": _news(synced.stored)}


@blueprint.post("/entries/<int:position>/taps")
def correction_taps(position: int) -> dict[str, Any]:
    """The sums for a round that is being corrected. Nothing is stored."""
    stored = this_game()
    slots = validated(_SLOTS, sent_json(), stored.game.rules.variant)
    return keypad_state(*round_at(position), slots, stored.looks)
