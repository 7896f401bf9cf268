from claims.expenses import Expense, claim_total, over_limit, refundable


def test_refundable_1():
    assert refundable(Expense("meal", 18)) == 18


def test_refundable_2():
    assert refundable(Expense("hotel", 150)) == 120


def test_claim_total_1():
    assert claim_total([Expense("meal", 45), Expense("hotel", 100)]) == 130


def test_claim_total_2():
    assert claim_total([Expense("meal", 10), Expense("meal", 25)]) == 35


def test_over_limit_1():
    assert over_limit([Expense("meal", 45), Expense("hotel", 100)]) == [Expense("meal", 45)]


def test_over_limit_2():
    assert over_limit([Expense("meal", 12)]) == []
