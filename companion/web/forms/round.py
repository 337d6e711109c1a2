"""A round as a plain form, for browsers without JavaScript."""

import re
from typing import Any, Self

from werkzeug.datastructures import MultiDict
from wtforms import SelectChoice, SelectField, StringField

from companion.game.checks import require_hands
from companion.game.draft import Draft, contents
from companion.game.entries import Round
from companion.rules.cards import as_text
from companion.rules.hand import Hand, read_hand
from companion.rules.refusal import Refusal
from companion.rules.typed_text import plain_text
from companion.web.forms.base import EntryForm
from companion.web.forms.house_rules import FormData
from companion.words.language import _
from companion.words.phrases import quoted


def _ways() -> dict[str, str]:
    return {
        "left": _("Leftover cards"),
        "nothing": _("Nothing left over"),
        "cards": _("The whole hand"),
        "melds": _("Melds and leftover"),
        "rummy": _("Rummy"),
        "points": _("Points"),
    }


class RoundForm(EntryForm[Round]):
    template = "entries/round.html"

    @property
    def title(self) -> str:
        return _("Enter the round")

    @property
    def button(self) -> str:
        return _("Save the round")

    @property
    def intro(self) -> str:
        return _(
            "Type cards as K Q 6 4, or with suits as 10H KS. For declared melds, put a slash after "
            "each meld and the leftover last: 5H 6H 7H / 9C 9D 2S / 6C."
        )

    @property
    def players(self) -> list[str]:
        dealt = self.current.hands if self.current else self.table.still_in
        return [name for name in self.table.names if name in dealt]

    @property
    def shown(self) -> list[str]:
        """Also whoever went out on another phone meanwhile, so that nothing typed is lost."""
        sent = set(self.data or ())
        return [n for n in self.table.names if n in self.players or f"hand-{self.ids[n]}" in sent]

    def declare(self) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "down": SelectField(
                _("Who went down?"),
                choices=[SelectChoice("", _("Nobody")), *self.choices(self.shown)],
                default=self.id_of(self.current.down if self.current else None),
            )
        }
        for name in self.shown:
            way, text = _as_typed(self.current.hands.get(name) if self.current else None)
            fields[f"way-{self.ids[name]}"] = SelectField(
                _("Entered as"),
                choices=[SelectChoice(*each) for each in _ways().items()],
                default=way,
            )
            fields[f"hand-{self.ids[name]}"] = StringField(
                _("Cards or points"), default=text, render_kw={"autocapitalize": "characters"}
            )
        return fields

    def with_changes(self, opened: Self, sent: Self) -> dict[str, str]:
        """A hand's two fields go together."""
        values, start, mine = super().with_changes(opened, sent), opened.values(), sent.values()
        for name in sent.shown:
            pair = [f"{part}-{self.ids[name]}" for part in ("way", "hand")]
            if any(mine[field] != start.get(field) for field in pair):
                values |= {field: mine[field] for field in pair}
        return values

    def entry(self) -> Round:
        hands = {}
        for name in self.players:
            way, text = (self.fields[f"{part}-{self.ids[name]}"].data for part in ("way", "hand"))
            try:
                hand = _read(way, plain_text(text or "").strip())
            except Refusal as refusal:
                raise refusal.about(player=name) from None
            if hand:
                hands[name] = hand
        entry = Round(down=self.chosen("down"), hands=hands)
        require_hands(entry, self.players)
        return entry


def begun_elsewhere(draft: Draft, asked: FormData) -> FormData:
    """The fields for what keypads have entered so far, over what a link fills in."""
    data = MultiDict(asked)
    for name, content in contents(draft).items():
        if content.player is not None:
            data["down"] = str(content.player or "")
        elif content.hand:
            data[f"way-{name}"], data[f"hand-{name}"] = _as_typed(content.hand)
    return data


def _as_typed(hand: Hand | None) -> tuple[str, str]:
    if hand is None or hand.rummy:
        return "rummy" if hand else "left", ""
    if hand.way == "points":
        return "points", str(hand.points)
    if hand.way == "melds":
        return "melds", " / ".join(map(as_text, [*(hand.melds or ()), hand.left or ()])).strip()
    return hand.way if hand.shown else "nothing", as_text(hand.shown)


def _read(way: str, text: str) -> Hand | None:
    if way in ("rummy", "nothing"):
        if text:
            reason = _(
                "“{way}” takes no cards, but there is {typed}", way=_ways()[way], typed=quoted(text)
            )
            raise Refusal("bad_hand", reason)
        return read_hand({"rummy": True} if way == "rummy" else {"left": ""})
    if not text:
        return None
    if way == "points":
        if not re.fullmatch(r"[-+]?\d{1,6}", text):
            reason = _("{typed} is not a whole number of points", typed=quoted(text))
            raise Refusal("bad_hand", reason)
        return read_hand({"points": int(text)})
    if way == "melds":
        *melds, left = text.split("/")
        return read_hand({"melds": [meld for meld in melds if meld.strip()], "left": left})
    return read_hand({"cards" if way == "cards" else "left": text})
