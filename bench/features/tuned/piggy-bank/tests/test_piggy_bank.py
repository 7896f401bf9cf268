from savings.piggy import PiggyBank


def test_drop_1():
    bank = PiggyBank(200)
    assert bank.drop(50) is True


def test_drop_2():
    bank = PiggyBank(200)
    bank.drop(10)
    bank.drop(20)
    assert bank.coins == [10, 20]


def test_still_needed_1():
    bank = PiggyBank(200)
    assert bank.still_needed() == 200


def test_still_needed_2():
    bank = PiggyBank(200)
    bank.drop(50)
    assert bank.still_needed() == 150


def test_empty_1():
    bank = PiggyBank(200)
    bank.drop(50)
    assert bank.empty() == 50


def test_empty_2():
    bank = PiggyBank(200)
    bank.drop(100)
    bank.drop(20)
    assert bank.empty() == 120
