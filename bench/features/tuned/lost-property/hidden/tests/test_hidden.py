from school.lost import LostProperty


def test_hand_in_1():
    office = LostProperty()
    assert office.items == {}


def test_hand_in_2():
    office = LostProperty()
    office.hand_in("cap", 2)
    office.hand_in("cap", 9)
    assert office.items == {"cap": 2}


def test_hand_in_3():
    office = LostProperty()
    assert office.hand_in("cap", 2) is None


def test_collect_1():
    office = LostProperty()
    office.hand_in("scarf", 3)
    office.hand_in("cap", 5)
    office.collect("scarf")
    assert office.items == {"cap": 5}


def test_collect_2():
    office = LostProperty()
    office.hand_in("cap", 5)
    office.collect("cap")
    assert office.collect("cap") is False


def test_collect_3():
    office = LostProperty()
    office.hand_in("cap", 5)
    assert office.collect("glove") is False


def test_for_charity_1():
    office = LostProperty()
    office.hand_in("scarf", 9)
    office.hand_in("cap", 10)
    assert office.for_charity(40) == ["scarf"]


def test_for_charity_2():
    office = LostProperty()
    office.hand_in("watch", 1)
    office.hand_in("cap", 4)
    office.hand_in("glove", 2)
    assert office.for_charity(60) == ["cap", "glove", "watch"]


def test_for_charity_3():
    office = LostProperty()
    office.hand_in("cap", 1)
    office.for_charity(60)
    assert office.items == {"cap": 1}
