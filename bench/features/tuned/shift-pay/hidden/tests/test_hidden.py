from payroll.shifts import break_minutes, shift_hours
from payroll.wages import week_pay


def test_shift_hours():
    assert shift_hours(22, 6) == 8
    assert shift_hours(18, 0) == 6
    assert shift_hours(16, 24) == 8


def test_break_minutes():
    assert break_minutes(6) == 0
    assert break_minutes(7) == 30


def test_week_pay():
    assert week_pay(0, 12) == 0
    assert week_pay(40, 12) == 480
    assert week_pay(45, 20) == 1000
