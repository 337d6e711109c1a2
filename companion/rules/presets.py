"""House rules to start from, and combinations that nobody means."""

from companion.rules.house_rules import CLASSIC, HouseRules

PRESETS = {
    "Classic": CLASSIC,
    "Quick": HouseRules(limit=50),
    "For money": HouseRules(stake=1, declarer_exempt=True, pot_shares=(2, 1)),
    "Strict": HouseRules(max_wilds=1, set_repeats_suits=False, rummy_wilds=False),
}


def contradictions(rules: HouseRules) -> dict[str, str]:
    """Rules that another rule leaves without effect, each with the reason.

    Such a game can be scored, so files may hold one; in the form it is a slip worth stopping.
    """
    no_buy_backs = "Nobody may buy back: allow at least one buy-back, or clear this"
    found = {}
    if rules.max_wilds and not rules.has_wilds:
        found["max_wilds"] = "No card is wild: choose a wild rank or jokers, or clear this"
    if rules.spare_counts == "unless_laid_on" and not (rules.lays_on_spare and rules.spare_max):
        found["spare_counts"] = "Nobody can lay off on a spare under these rules"
    if rules.buy_back_fee and not rules.buy_backs:
        found["buy_back_fee"] = no_buy_backs
    if rules.buy_back_below is not None and not rules.buy_backs:
        found["buy_back_below"] = no_buy_backs
    elif (rules.buy_back_below or 0) > rules.limit:
        found["buy_back_below"] = f"Buy-backs close at the limit of {rules.limit} at the latest"
    return found
