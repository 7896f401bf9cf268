from clinic.donors import badge, days_to_wait, low_groups, split_group


def test_days_to_wait():
    assert days_to_wait(30) == 54
    assert days_to_wait(80) == 4


def test_split_group():
    assert split_group("AB+") == ("AB", "positive")
    assert split_group("O-") == ("O", "negative")


def test_low_groups():
    assert low_groups({"A+": 12, "O-": 2}) == ["O-"]
    assert low_groups({"B+": 9}) == []


def test_badge():
    assert badge(12) == "bronze"
    assert badge(60) == "gold"
