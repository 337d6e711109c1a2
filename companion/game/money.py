"""Money as text, in and out. Amounts are whole minor units."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from babel.numbers import get_currency_symbol

from companion.game.currency_signs import hundredth_signs, is_money_sign, plain_sign, whole_signs
from companion.game.entries import LARGEST_AMOUNT
from companion.rules.declaration import LARGEST_SHARE, MOST_SHARES
from companion.rules.refusal import Refusal
from companion.rules.units import Unit
from companion.rules.words import counted, nth, plain_text, quoted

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


def _sign(unit: Unit) -> str:
    return get_currency_symbol(unit.currency, locale="en") if unit.currency else ""


@lru_cache(maxsize=4096)
def show_money(amount: int, unit: Unit, *, signed: bool = False) -> str:
    side = "−" if amount < 0 else "+" if signed and amount else ""
    return f"{side}{_sign(unit)}{as_decimal(abs(amount), unit):,}"


def say_money(amount: int, unit: Unit) -> str:
    """For a sentence, where a bare number would not say that it is counters."""
    counters = "" if unit.currency else " counter" if amount == 1 else " counters"
    return show_money(amount, unit) + counters


def show_exactly(amount: Fraction, unit: Unit) -> str:
    """A share before rounding, to two places beyond the smallest unit."""
    fine = as_decimal(int(amount * 100), unit).scaleb(-2)
    return f"{_sign(unit)}{fine:,}{'…' if (amount * 100).denominator > 1 else ''}"


def read_money(text: str, unit: Unit) -> int:
    typed = " ".join(text.split())
    if len(typed) > _LONGEST_TEXT:
        raise Refusal("bad_amount", f"{quoted(typed)} is too long for an amount")
    digits, hundredths = _without_signs(typed, unit)
    whole, fraction = _split(digits, unit.decimals, typed)
    if not (whole.isdecimal() or _GROUPED.fullmatch(whole) or (not whole and fraction)):
        raise _not_an_amount(typed, unit)
    if hundredths and fraction:
        raise Refusal(
            "ambiguous_amount",
            f"{quoted(typed)} is ambiguous, as it has both decimals and the sign for small change: "
            "leave one of them out",
        )
    places = len(fraction) + 2 * hundredths
    amount = Fraction(int(re.sub(r"\D", "", whole) + fraction) * 10**unit.decimals, 10**places)
    if amount.denominator > 1:
        has = f"{unit.currency} has" if unit.currency else "Counters have"
        hint = "" if unit.currency else ". Choose a currency to play for money"
        raise Refusal(
            "bad_amount",
            f"{has} {counted(unit.decimals, 'decimal')}, so {quoted(typed)} won't do{hint}",
        )
    if amount > LARGEST_AMOUNT:
        raise Refusal("bad_amount", f"{quoted(typed)} is too large an amount")
    return int(amount)


def _without_signs(typed: str, unit: Unit) -> tuple[str, bool]:
    """The figures alone, and whether they count hundredths, as in 50p."""
    plain = _NO_FRACTION.sub("", plain_text(typed).translate(_MARKS)).strip()
    if unit.currency in _DASH_FOR_NO_UNITS:
        plain = re.sub(r"[-–—](?=[.,]\d)", "0", plain)
    if re.match(r"\D*[-−]", plain):
        raise Refusal("bad_amount", f"{quoted(typed)} is below zero")
    whole, small = whole_signs(unit.currency), hundredth_signs(unit.currency)
    if (inside := _SIGN_INSIDE.fullmatch(plain)) and plain_sign(inside[2]) in whole:
        return f"{inside[1]}.{inside[3]}", False
    if (stop := re.fullmatch(r"([A-Za-z]+)\.(\d\d?)", plain)) and stop[
        1
    ].lower() not in _ABBREVIATIONS:
        either = f"{stop[2]} or 0.{stop[2]}"
        raise Refusal("ambiguous_amount", f"{quoted(typed)} is ambiguous: type {either}")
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
    game = f"in {unit.currency}" if unit.currency else "for counters"
    raise Refusal(
        "bad_amount", f"The game is {game}: to play for {quoted(typed)}, choose that currency"
    )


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
            raise Refusal(
                "ambiguous_amount",
                f"{quoted(typed)} is ambiguous, as the “{mark}” could mark thousands or decimals: "
                f"type {whole}{fraction} or {whole}.{fraction[:places]}",
            )
    return whole, fraction


def _not_an_amount(typed: str, unit: Unit) -> Refusal:
    example = as_decimal(250 if unit.currency else 5, unit)
    return Refusal("bad_amount", f"{quoted(typed)} is not an amount: type one such as {example}")


def read_split(text: str) -> tuple[int, ...]:
    """Proportions typed as 2:1, 70/30 or 60% 40%."""
    typed = plain_text(text).strip()
    pieces = [piece for piece in re.split(r"[\s:/,;%]+|(?<=\d)-(?=\d)", typed) if piece]
    shares = [int(piece) if re.fullmatch(r"\d{1,7}", piece) else 0 for piece in pieces]
    if not 1 <= len(shares) <= MOST_SHARES or not all(0 < s <= LARGEST_SHARE for s in shares):
        raise Refusal(
            "bad_split",
            f"{quoted(typed)} is not a split: type one to five whole numbers above zero, "
            "such as 2:1 or 70/30",
        )
    # Two kinds of separator mean decimals or fractions, as in 1,5:1 or 2/3 1/3.
    if len({gap.strip(" %") for gap in re.findall(r"(?<=\d)\D+(?=\d)", typed)}) > 1:
        raise Refusal(
            "bad_split", f"{quoted(typed)} is ambiguous: a split takes whole numbers, such as 5:3"
        )
    if "%" in typed and sum(shares) != 100:
        raise Refusal("bad_split", f"{quoted(typed)} adds up to {sum(shares)}%, not 100%")
    return tuple(shares)


def doubt_about_split(shares: tuple[int, ...]) -> str | None:
    """2/3 is more often meant as two thirds than as two parts to three."""
    for place, (better, worse) in enumerate(pairwise(shares), 1):
        if worse > better:
            return (
                f"A split of {show_split(shares)} gives {nth(place + 1)} place more than "
                f"{nth(place)}. For two thirds to the winner, type 2:1. Is it meant as it is?"
            )
    return None


def show_split(shares: tuple[int, ...]) -> str:
    return ":".join(map(str, shares))
