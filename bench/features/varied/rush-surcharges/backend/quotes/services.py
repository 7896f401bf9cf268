from decimal import Decimal

from common.money import to_cents

WORD_RATE = Decimal("0.12")
WORDS_PER_DAY = 2000


def quote_total(words: int) -> Decimal:
    """Price of a translation job."""
    return to_cents(words * WORD_RATE)


def quote_reference(number: int) -> str:
    return f"Q-{number:05d}"
