"""House rules to start from, and combinations that nobody means."""

from companion.rules.fact import Fact
from companion.rules.house_rules import CLASSIC, HouseRules

PRESETS = {
    "classic": CLASSIC,
    "quick": HouseRules(limit=50),
    "for_money": HouseRules(stake=1, declarer_exempt=True, pot_shares=(2, 1)),
    "strict": HouseRules(max_wilds=1, set_repeats_suits=False, rummy_wilds=False),
}


def contradictions(rules: HouseRules) -> dict[str, Fact]:
    """Rules that another rule leaves without effect, each with the reason.

    Such a game can be scored, so files may hold one; in the form it is a slip worth stopping.
    """
    found = {}
    if rules.max_wilds and not rules.has_wilds:
        found["max_wilds"] = Fact("needs_wilds")
    if rules.spare_counts == "unless_laid_on" and not (rules.lays_on_spare and rules.spare_max):
        found["spare_counts"] = Fact("needs_laying_on_the_spare")
    if rules.buy_back_fee and not rules.buy_backs:
        found["buy_back_fee"] = Fact("needs_buy_backs")
    if rules.buy_back_below is not None and not rules.buy_backs:
        found["buy_back_below"] = Fact("needs_buy_backs")
    elif (rules.buy_back_below or 0) > rules.limit:
        found["buy_back_below"] = Fact("closes_above_the_limit", limit=rules.limit)
    return found
