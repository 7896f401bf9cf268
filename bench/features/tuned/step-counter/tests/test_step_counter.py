from fitness.goals import steps_left
from fitness.steps import days_reached, running_totals


def test_days_reached():
    assert days_reached([9000, 4000, 12000], 8000) == 2
    assert days_reached([100], 8000) == 0


def test_running_totals():
    assert running_totals([1, 2, 3]) == [1, 3, 6]
    assert running_totals([5]) == [5]


def test_steps_left():
    assert steps_left(3000, 8000) == 5000
    assert steps_left(0, 500) == 500
