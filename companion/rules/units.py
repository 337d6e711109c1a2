"""What an amount is counted in."""

from collections.abc import Iterable
from typing import NamedTuple

# Every other currency has two. This table never changes: stored amounts are whole minor units, and
# a library's idea of a currency's decimals differs from one release to the next.
_UNUSUAL_DECIMALS = {
    0: "ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK LBP "
    "LUF MGA MGF MMK MRO PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK ZWD",
    3: "BHD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}
_DECIMALS = {code: n for n, codes in _UNUSUAL_DECIMALS.items() for code in codes.split()}
MOST_DECIMALS = max(_UNUSUAL_DECIMALS)


class Unit(NamedTuple):
    """A currency, or None for plain counters, and how many decimals its amounts have."""

    currency: str | None
    decimals: int

    @classmethod
    def of(cls, currency: str | None, decimals: int | None = None) -> "Unit":
        if currency is None:
            return cls(None, 0)
        return cls(currency, _DECIMALS.get(currency, 2) if decimals is None else decimals)

    def per(self, coarser: "Unit") -> int:
        """How many of this unit's minor units make one of the other's."""
        return int(10 ** (self.decimals - coarser.decimals))


COUNTERS = Unit.of(None)


def finest(units: Iterable[Unit]) -> dict[str | None, Unit]:
    """For each currency, the unit in which amounts in any of these can be added up exactly."""
    return {unit.currency: unit for unit in sorted(units, key=lambda unit: unit.decimals)}
