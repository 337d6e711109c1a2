"""Money as it is shown. Amounts are whole minor units."""

from decimal import Decimal
from fractions import Fraction

from babel.numbers import format_currency, format_decimal, get_decimal_symbol

from companion.game.money import as_decimal
from companion.game.pot import Share
from companion.rules.units import Unit
from companion.words.language import _, cached_by_language, language, ngettext
from companion.words.phrases import percent, with_decimals


def _written(amount: Decimal, currency: str | None, decimals: int) -> str:
    """With the decimals that the game stores, and not the library's idea of them."""
    locale = language().money_locale
    if not currency:
        return format_decimal(amount, with_decimals("#,##0", decimals), locale)
    pattern = with_decimals(locale.currency_formats["standard"].pattern, decimals)
    return format_currency(amount, currency, pattern, locale, currency_digits=False)


@cached_by_language
def show_money(amount: int, unit: Unit, *, signed: bool = False) -> str:
    side = "−" if amount < 0 else "+" if signed and amount else ""
    return side + _written(as_decimal(abs(amount), unit), *unit)


def say_money(amount: int, unit: Unit) -> str:
    """For a sentence, where a bare number would not say that it is counters."""
    shown = show_money(amount, unit)
    if unit.currency:
        return shown
    return ngettext("{count} counter", "{count} counters", amount, count=shown)


def unit_name(unit: Unit) -> str:
    return unit.currency or _("counters")


def as_typed(amount: Decimal) -> str:
    """For a field. Three decimals keep their full stop, as 1,250 would be refused as ambiguous."""
    text, mark = str(amount), get_decimal_symbol(language().money_locale)
    return text if amount.as_tuple().exponent == -3 else text.replace(".", mark)


def typed_amount(amount: int, unit: Unit) -> str:
    return as_typed(as_decimal(amount, unit))


def show_split(shares: tuple[int, ...]) -> str:
    return ":".join(map(str, shares))


def _show_exactly(amount: Fraction, unit: Unit) -> str:
    """A share before rounding, to two places beyond the smallest unit."""
    fine = as_decimal(int(amount * 100), unit).scaleb(-2)
    text = _written(fine, unit.currency, unit.decimals + 2)
    end = max(place for place, char in enumerate(text, 1) if char.isdecimal())
    return text[:end] + "…" * ((amount * 100).denominator > 1) + text[end:]


def share_reckoning(share: Share, unit: Unit) -> str:
    """How a share of the pot was worked out and rounded."""
    exact = share.exact == share.rounded_down
    amount = show_money(share.rounded_down, unit)
    worth = amount if exact else _show_exactly(share.exact, unit)
    if share.part == 1:
        reckoning = _("All of the pot is {amount}", amount=worth)
    elif share.part.denominator > 100:
        part = percent(float(share.part), 1)
        reckoning = _("About {percent} of the pot is {amount}", percent=part, amount=worth)
    else:
        reckoning = _("{fraction} of the pot is {amount}", fraction=str(share.part), amount=worth)
    if exact:
        return reckoning
    if not share.odd_coin:
        return _("{reckoning}, rounded down to {amount}", reckoning=reckoning, amount=amount)
    return _(
        "{reckoning}, rounded down to {amount}, plus an odd {coin}",
        reckoning=reckoning,
        amount=amount,
        coin=show_money(share.odd_coin, unit),
    )
