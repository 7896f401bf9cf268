from decimal import ROUND_HALF_UP, Decimal


def to_cents(amount: Decimal) -> Decimal:
    """Round to two places the way the accountants do."""
    return amount.quantize(Decimal("0.01"), rounding=ROUND_HALF_UP)
