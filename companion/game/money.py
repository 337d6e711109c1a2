"""Money as text, in and out. Amounts are whole minor units; no currency means plain counters."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from babel.numbers import format_currency, get_currency_precision, get_currency_symbol

from companion.rules.declaration import LARGEST_SHARE, MOST_SHARES
from companion.rules.refusal import Refusal
from companion.rules.words import counted, quoted

_AMOUNT = re.compile(r"(?P<before>[^\d.,]*)(?P<digits>[\d.,][\d.,' ]*)(?P<after>[^\d]*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,' ])(\d\d(?P=mark))*\d{3}((?P=mark)\d{3})*")
# Signs that people write for a currency, beside its code and its sign in English.
_LOCAL_SIGNS = {"kr": "DKK ISK NOK SEK", "zł": "PLN", "kč": "CZK", "rs": "INR LKR NPR PKR"}


def decimals(currency: str | None) -> int:
    return get_currency_precision(currency) if currency else 0


def as_decimal(amount: int, currency: str | None) -> Decimal:
    return Decimal(amount).scaleb(-decimals(currency))


@lru_cache(maxsize=4096)
def show_money(amount: int, currency: str | None, *, signed: bool = False) -> str:
    sign = "−" if amount < 0 else "+" if signed and amount else ""
    if currency is None:
        return f"{sign}{abs(amount):,}"
    return sign + format_currency(as_decimal(abs(amount), currency), currency, locale="en")


def show_exactly(amount: Fraction, currency: str | None) -> str:
    """A share before rounding, to two places beyond the smallest unit."""
    fine = as_decimal(int(amount * 100), currency).scaleb(-2)
    sign = get_currency_symbol(currency, locale="en") if currency else ""
    return f"{sign}{fine:,}{'…' if (amount * 100).denominator > 1 else ''}"


def read_money(text: str, currency: str | None) -> int:
    typed = " ".join(unicodedata.normalize("NFKC", text).replace("’", "'").split())
    if typed.startswith(("-", "−")):
        raise Refusal("bad_amount", f"{quoted(typed)} is below zero")
    # In Rs.50 the full stop ends the abbreviation, and the amount is fifty.
    plain = re.sub(r"(?<=[^\W\d])\.", " ", typed)
    found = _AMOUNT.fullmatch(plain) if len(typed) <= 40 else None
    if not found:
        raise _not_an_amount(typed, currency)
    _check_sign((found["before"] + found["after"]).strip(), typed, currency)
    places = decimals(currency)
    whole, fraction = _split(found["digits"].strip(), places, typed)
    if not (whole.isdecimal() or _GROUPED.fullmatch(whole) or (not whole and fraction)):
        raise _not_an_amount(typed, currency)
    if len(fraction.rstrip("0")) > places:
        unit = f"{currency} has" if currency else "Counters have"
        hint = "" if currency else ". Choose a currency to play for money"
        raise Refusal(
            "bad_amount", f"{unit} {counted(places, 'decimal')}, so {quoted(typed)} won't do{hint}"
        )
    return int("0" + re.sub(r"\D", "", whole) + fraction[:places].ljust(places, "0"))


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


def _check_sign(sign: str, typed: str, currency: str | None) -> None:
    if not sign:
        return
    if currency:
        symbol = get_currency_symbol(currency, locale="en")
        known = {currency.casefold(), symbol.casefold(), symbol[-1].casefold()} - {
            currency[-1].lower()
        }
        if sign.casefold() in known or currency in _LOCAL_SIGNS.get(sign.casefold(), ""):
            return
    if not any(unicodedata.category(char) == "Sc" for char in sign):
        raise _not_an_amount(typed, currency)
    game = f"in {currency}" if currency else "for counters"
    raise Refusal(
        "bad_amount", f"The game is {game}: to play for {quoted(typed)}, choose that currency"
    )


def _not_an_amount(typed: str, currency: str | None) -> Refusal:
    example = as_decimal(250 if currency else 5, currency)
    return Refusal("bad_amount", f"{quoted(typed)} is not an amount: type one such as {example}")


def read_split(text: str) -> tuple[int, ...]:
    """Proportions typed as 2:1, 70/30 or 60% 40%."""
    typed = unicodedata.normalize("NFKC", text).strip()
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


def show_split(shares: tuple[int, ...]) -> str:
    return ":".join(map(str, shares))
