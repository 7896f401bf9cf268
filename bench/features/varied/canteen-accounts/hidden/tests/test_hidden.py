import pytest
from canteen.accounts import Account, Register
from canteen.exceptions import InsufficientFunds


def acc(balance, overdraft=0, pupil="P"):
    a = Account(pupil, overdraft)
    a.top_up(balance)
    return a


def test_hidden_1():
    assert Account("P").available == 0


def test_hidden_2():
    assert acc(0, 150).available == 150


def test_hidden_3():
    assert acc(100, 200).charge("pie", 300) == -200


def test_hidden_4():
    with pytest.raises(InsufficientFunds, match="short by 1p"):
        acc(100, 50).charge("pie", 151)


def test_hidden_5():
    a = acc(10)
    pytest.raises(InsufficientFunds, a.charge, "pie", 20)
    assert a.balance == 10


def test_hidden_6():
    assert Register([acc(300)]).needing_reminder() == []


def test_hidden_7():
    assert Register([acc(299, 900, "A"), acc(0, 0, "B"), acc(301, 0, "C")]).needing_reminder() == ["B", "A"]
