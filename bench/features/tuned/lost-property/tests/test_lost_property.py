from school.lost import LostProperty


def test_hand_in_1():
    office = LostProperty()
    office.hand_in("scarf", 3)
    assert office.items == {"scarf": 3}


def test_hand_in_2():
    office = LostProperty()
    office.hand_in("scarf", 3)
    office.hand_in("cap", 5)
    assert office.items == {"scarf": 3, "cap": 5}


def test_collect_1():
    office = LostProperty()
    office.hand_in("scarf", 3)
    assert office.collect("scarf") is True


def test_collect_2():
    office = LostProperty()
    assert office.collect("cap") is False


def test_for_charity_1():
    office = LostProperty()
    office.hand_in("scarf", 3)
    assert office.for_charity(50) == ["scarf"]


def test_for_charity_2():
    office = LostProperty()
    office.hand_in("scarf", 3)
    assert office.for_charity(10) == []
