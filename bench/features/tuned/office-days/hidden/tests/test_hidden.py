from office.days import add_days, is_working_day, next_working_day


def test_is_working_day_1():
    assert is_working_day("2024-03-08") is True


def test_is_working_day_2():
    assert is_working_day("2024-03-10") is False


def test_is_working_day_3():
    assert is_working_day("2024-05-01", ["2024-05-01"]) is False


def test_add_days_1():
    assert add_days("2024-03-01", -1) == "2024-02-29"


def test_add_days_2():
    assert add_days("2024-12-30", 5) == "2025-01-04"


def test_next_working_day_1():
    assert next_working_day("2024-03-09") == "2024-03-11"


def test_next_working_day_2():
    assert next_working_day("2024-03-28", ["2024-03-29", "2024-04-01"]) == "2024-04-02"


def test_next_working_day_3():
    assert next_working_day("2024-06-12") == "2024-06-13"
