"""What the keypad says that depends on the game. The scripts fill in the placeholders."""

from companion.rules.hand import Hand
from companion.words.games import game_words
from companion.words.language import _, pgettext


def keypad_words(game: str) -> dict[str, str]:
    usual = {
        "who": game_words(game).who_went_down,
        "wentDown": game_words(game).went_down,
        "nobody": game_words(game).nobody_went_down,
        "nobodyClause": _("nobody went down"),
        "state": pgettext("state of a hand", "went down"),
        "key": pgettext("key", "Went down"),
        "offer": pgettext("key", "Went down?"),
        "dismiss": pgettext("key", "Close"),
    }
    own = {
        "chinchon": {
            "nobodyClause": _("nobody closed"),
            "state": pgettext("state of a hand", "closed"),
            "key": pgettext("key", "Closed"),
            "offer": pgettext("key", "Closed?"),
            # Here, to close is to go down.
            "dismiss": pgettext("key", "Back"),
        },
        "pool": {
            "nobodyClause": _("nobody showed"),
            "state": pgettext("state of a hand", "showed"),
            "key": pgettext("key", "Showed"),
            "offer": pgettext("key", "Showed?"),
        },
    }
    return usual | own.get(game, {})


def key_label(hand: Hand, game: str) -> str:
    """For a key that enters a whole hand."""
    if hand.rummy:
        return pgettext("key", "With a wild") if hand.with_wild else game_words(game).rummy
    if hand.drop:
        return {"first": pgettext("key", "Drop"), "middle": pgettext("key", "Middle")}[hand.drop]
    if hand.wrong_show:
        return pgettext("key", "Wrong show")
    return pgettext("key", "Full")
