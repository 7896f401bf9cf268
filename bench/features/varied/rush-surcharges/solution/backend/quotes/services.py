import math
from decimal import Decimal

from common.money import to_cents

WORD_RATE = Decimal("0.12")
WORDS_PER_DAY = 2000


def standard_days(words: int) -> int:
    return math.ceil(words / WORDS_PER_DAY) + 1


def rush_factor(words: int, days: int) -> Decimal:
    saved = standard_days(words) - days
    if saved <= 0:
        return Decimal("1")
    return Decimal("1.25") if saved == 1 else Decimal("1.5")


def quote_total(words: int, days: int | None = None) -> Decimal:
    """Price of a translation job."""
    factor = 1 if days is None else rush_factor(words, days)
    return to_cents(words * WORD_RATE * factor)


def quote_reference(number: int) -> str:
    return f"Q-{number:05d}"
