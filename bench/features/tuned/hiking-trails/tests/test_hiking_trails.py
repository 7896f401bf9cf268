from trails.grades import grade
from trails.profile import height_span, total_climb


def test_total_climb():
    assert total_climb([100, 150, 220]) == 120
    assert total_climb([0, 40]) == 40


def test_height_span():
    assert height_span([100, 400, 250]) == 300
    assert height_span([80, 20]) == 60


def test_grade():
    assert grade(120) == "easy"
    assert grade(600) == "moderate"
