from fitness.goals import steps_left
from fitness.steps import days_reached, running_totals


def test_days_reached():
    assert days_reached([8000, 7999], 8000) == 1
    assert days_reached([], 1) == 0


def test_running_totals():
    assert running_totals([]) == []
    assert running_totals([4, 0, 4]) == [4, 4, 8]


def test_steps_left():
    assert steps_left(9000, 8000) == 0
    assert steps_left(8000, 8000) == 0
