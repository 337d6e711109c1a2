"""Amounts and splits as people type them. Amounts are whole minor units."""

import re
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from companion.game.currency_signs import hundredth_signs, is_money_sign, plain_sign, whole_signs
from companion.game.entries import LARGEST_AMOUNT
from companion.rules.declaration import LARGEST_SHARE, MOST_SHARES
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.rules.typed_text import plain_text
from companion.rules.units import Unit

_LONGEST_TEXT = 60
_MARKS = str.maketrans("’٫٬", "'.'")
_AMOUNT = re.compile(r"(?P<before>[^\d.,]*)(?P<digits>[\d.,][\d.,' ]*)(?P<after>[^\d]*)")
# The sign in place of the decimal mark, as in 2€50.
_SIGN_INSIDE = re.compile(r"(\d+) ?([^\d.,' ]+) ?(\d\d)")
# "And no pence": 2,- in German and Dutch, 2:- in Swedish, 50/- or 50/= in India and East Africa.
_NO_FRACTION = re.compile(r"(?<=\d) ?[.,:/][-–—=]{1,2}(?!\d)")
_DASH_FOR_NO_UNITS = ("CHF", "EUR")
_ABBREVIATIONS = ("bs", "fr", "kr", "ksh", "re", "rp", "rs", "sfr", "tk")
_COMMA_GROUPS = ("AUD", "GBP", "HKD", "INR", "MYR", "NZD", "PHP", "PKR", "SGD", "USD")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,' ])(\d\d(?P=mark))*\d{3}((?P=mark)\d{3})*")


def as_decimal(amount: int, unit: Unit) -> Decimal:
    return Decimal(amount).scaleb(-unit.decimals)


def read_money(text: str, unit: Unit) -> int:
    typed = " ".join(text.split())
    if len(typed) > _LONGEST_TEXT:
        raise Refusal("bad_amount", Fact("amount_too_long", typed=typed))
    digits, hundredths = _without_signs(typed, unit)
    whole, fraction = _split(digits, unit.decimals, typed)
    if not (whole.isdecimal() or _GROUPED.fullmatch(whole) or (not whole and fraction)):
        raise _not_an_amount(typed, unit)
    if hundredths and fraction:
        raise Refusal("ambiguous_amount", Fact("decimals_of_small_change", typed=typed))
    places = len(fraction) + 2 * hundredths
    amount = Fraction(int(re.sub(r"\D", "", whole) + fraction) * 10**unit.decimals, 10**places)
    if amount.denominator > 1:
        raise Refusal("bad_amount", Fact("too_many_decimals", typed=typed, unit=unit))
    if amount > LARGEST_AMOUNT:
        raise Refusal("bad_amount", Fact("amount_too_large", typed=typed))
    return int(amount)


def _without_signs(typed: str, unit: Unit) -> tuple[str, bool]:
    """The figures alone, and whether they count hundredths, as in 50p."""
    plain = _NO_FRACTION.sub("", plain_text(typed).translate(_MARKS)).strip()
    if unit.currency in _DASH_FOR_NO_UNITS:
        plain = re.sub(r"[-–—](?=[.,]\d)", "0", plain)
    if re.match(r"\D*[-−]", plain):
        raise Refusal("bad_amount", Fact("below_zero", typed=typed))
    whole, small = whole_signs(unit.currency), hundredth_signs(unit.currency)
    if (inside := _SIGN_INSIDE.fullmatch(plain)) and plain_sign(inside[2]) in whole:
        return f"{inside[1]}.{inside[3]}", False
    stop = re.fullmatch(r"([A-Za-z]+)\.(\d\d?)", plain)
    if stop and stop[1].lower() not in _ABBREVIATIONS:
        either = Decimal(stop[2]), Decimal(f"0.{stop[2]}")
        raise Refusal("ambiguous_amount", Fact("whole_or_decimals", typed=typed, either=either))
    # In Rs.50 the full stop ends the abbreviation, and the amount is fifty.
    found = _AMOUNT.fullmatch(re.sub(r"(?<=[^\W\d]|/)\.", " ", plain))
    if not found:
        raise _not_an_amount(typed, unit)
    before, after = plain_sign(found["before"]), plain_sign(found["after"])
    digits = found["digits"].strip()
    if {before, after} <= whole | {""}:
        # Written with its sign, £1,000 is written as its own users write it.
        if before and unit.currency in _COMMA_GROUPS and _GROUPED.fullmatch(digits):
            digits = digits.replace(",", "")
        return digits, False
    if after in small and not before:
        return digits, True
    # £2.50p is two pounds fifty.
    if after in small and before in whole and re.search(r"[.,]\d\d$", digits):
        return digits, False
    if not any(map(is_money_sign, {before, after} - whole - small)):
        raise _not_an_amount(typed, unit)
    raise Refusal("bad_amount", Fact("another_currency", typed=typed, unit=unit))


def _split(digits: str, places: int, typed: str) -> tuple[str, str]:
    """The whole part and the decimals. The last mark is the decimal one unless it groups."""
    found = re.fullmatch(r"(.*)([.,])(\d*)", digits)
    if not found or found[2] in found[1]:
        return digits, ""
    whole, mark, fraction = found.groups()
    if _GROUPED.fullmatch(digits):
        if places == 0:
            return digits, ""
        # With three decimals, 1.250 is how the currency itself is written.
        if (places, mark) != (3, "."):
            either = Decimal(whole + fraction), Decimal(f"{whole}.{fraction[:places]}")
            doubt = Fact("thousands_or_decimals", typed=typed, mark=mark, either=either)
            raise Refusal("ambiguous_amount", doubt)
    return whole, fraction


def _not_an_amount(typed: str, unit: Unit) -> Refusal:
    example = as_decimal(250 if unit.currency else 5, unit)
    return Refusal("bad_amount", Fact("not_an_amount", typed=typed, example=example))


def read_split(text: str) -> tuple[int, ...]:
    """Proportions typed as 2:1, 70/30 or 60% 40%."""
    typed = plain_text(text).strip()
    pieces = [piece for piece in re.split(r"[\s:/,;%]+|(?<=\d)-(?=\d)", typed) if piece]
    shares = [int(piece) if re.fullmatch(r"\d{1,7}", piece) else 0 for piece in pieces]
    if not 1 <= len(shares) <= MOST_SHARES or not all(0 < s <= LARGEST_SHARE for s in shares):
        raise Refusal("bad_split", Fact("not_a_split", typed=typed))
    # Two kinds of separator mean decimals or fractions, as in 1,5:1 or 2/3 1/3.
    if len({gap.strip(" %") for gap in re.findall(r"(?<=\d)\D+(?=\d)", typed)}) > 1:
        raise Refusal("bad_split", Fact("split_with_fractions", typed=typed))
    if "%" in typed and sum(shares) != 100:
        raise Refusal("bad_split", Fact("not_a_hundred_percent", typed=typed, total=sum(shares)))
    return tuple(shares)


def doubt_about_split(shares: tuple[int, ...]) -> Fact | None:
    """2/3 is more often meant as two thirds than as two parts to three."""
    for place, (better, worse) in enumerate(pairwise(shares), 1):
        if worse > better:
            return Fact("later_place_gets_more", shares=shares, place=place)
    return None
