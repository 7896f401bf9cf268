from datetime import date, timedelta
from creamery.domain.wheel import Maturity as M, Wheel
from creamery.reports.stock import weight_by_maturity

T = date(2024, 3, 1)


def w(days, grams=10):
    return Wheel("L", T - timedelta(days=days), grams)


def test_hidden_1():
    assert w(0).age_days(T) == 0


def test_hidden_2():
    assert w(500).age_days(T) == 500


def test_hidden_3():
    assert w(89).maturity(T) == M.YOUNG


def test_hidden_4():
    assert w(364).maturity(T) == M.MATURE


def test_hidden_5():
    assert w(365).maturity(T) == M.VINTAGE


def test_hidden_6():
    assert weight_by_maturity([], T) == {M.YOUNG: 0, M.MATURE: 0, M.VINTAGE: 0}


def test_hidden_7():
    assert weight_by_maturity([w(-1, 1), w(90, 2), w(365, 3), w(900, 4)], T) == {M.YOUNG: 1, M.MATURE: 2, M.VINTAGE: 7}
