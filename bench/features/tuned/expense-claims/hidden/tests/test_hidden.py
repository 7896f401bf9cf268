from claims.expenses import Expense, claim_total, over_limit, refundable


def test_refundable_1():
    assert refundable(Expense("train", 240)) == 240


def test_refundable_2():
    assert refundable(Expense("meal", 31)) == 30


def test_claim_total_1():
    assert claim_total([]) == 0


def test_claim_total_2():
    assert claim_total([Expense("train", 200), Expense("hotel", 300)]) == 320


def test_over_limit_1():
    assert over_limit([Expense("meal", 30), Expense("train", 500)]) == []


def test_over_limit_2():
    assert over_limit([Expense("meal", 60), Expense("meal", 5), Expense("hotel", 121)]) == [Expense("meal", 60), Expense("hotel", 121)]
