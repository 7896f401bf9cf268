from savings.piggy import PiggyBank


def test_drop_1():
    bank = PiggyBank(200)
    assert bank.drop(5) is False


def test_drop_2():
    bank = PiggyBank(200)
    assert bank.drop(100) is True


def test_drop_3():
    bank = PiggyBank(200)
    bank.drop(100)
    bank.drop(30)
    bank.drop(10)
    bank.drop(200)
    bank.drop(50)
    bank.drop(20)
    bank.drop(10)
    assert bank.coins == [100, 10, 50, 20, 10]


def test_still_needed_1():
    bank = PiggyBank(30)
    bank.drop(50)
    assert bank.still_needed() == 0


def test_still_needed_2():
    bank = PiggyBank(75)
    bank.drop(20)
    bank.drop(20)
    assert bank.still_needed() == 35


def test_still_needed_3():
    bank = PiggyBank(200)
    bank.drop(100)
    bank.drop(100)
    assert bank.still_needed() == 0


def test_empty_1():
    bank = PiggyBank(200)
    assert bank.empty() == 0


def test_empty_2():
    bank = PiggyBank(200)
    bank.drop(10)
    bank.empty()
    assert bank.coins == []


def test_empty_3():
    bank = PiggyBank(200)
    bank.drop(50)
    bank.empty()
    assert bank.still_needed() == 200
