from payroll.shifts import break_minutes, shift_hours
from payroll.wages import week_pay


def test_shift_hours():
    assert shift_hours(9, 17) == 8
    assert shift_hours(4, 10) == 6


def test_break_minutes():
    assert break_minutes(8) == 30
    assert break_minutes(4) == 0


def test_week_pay():
    assert week_pay(10, 15) == 150
    assert week_pay(42, 10) == 440
