from decimal import Decimal as D
from quotes.services import quote_reference, quote_total, rush_factor, standard_days


def test_hidden_1():
    assert standard_days(1) == 2


def test_hidden_2():
    assert standard_days(2001) == 3


def test_hidden_3():
    assert rush_factor(6000, 9) == D("1")


def test_hidden_4():
    assert rush_factor(6000, 2) == D("1.5")


def test_hidden_5():
    assert type(rush_factor(100, 1)) == D


def test_hidden_6():
    assert str(quote_total(101, 1)) == "15.15"


def test_hidden_7():
    assert quote_total(100, 0) == D("18.00")


def test_hidden_8():
    assert quote_reference(7) == "Q-00007"
