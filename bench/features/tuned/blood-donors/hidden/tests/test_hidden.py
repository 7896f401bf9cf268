from clinic.donors import badge, days_to_wait, low_groups, split_group


def test_days_to_wait():
    assert days_to_wait(84) == 0
    assert days_to_wait(200) == 0
    assert days_to_wait(0) == 84


def test_split_group():
    assert split_group("AB-") == ("AB", "negative")
    assert split_group("A+") == ("A", "positive")
    assert split_group("B-") == ("B", "negative")


def test_low_groups():
    assert low_groups({}) == []
    assert low_groups({"O+": 4, "B-": 1, "A+": 0}) == ["A+", "B-", "O+"]
    assert low_groups({"A-": 5, "AB+": 3}) == ["AB+"]


def test_badge():
    assert badge(9) is None
    assert badge(10) == "bronze"
    assert badge(25) == "silver"
    assert badge(50) == "gold"
