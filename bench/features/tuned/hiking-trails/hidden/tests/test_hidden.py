from trails.grades import grade
from trails.profile import height_span, total_climb


def test_total_climb():
    assert total_climb([100, 200, 150, 180]) == 130
    assert total_climb([300, 100]) == 0
    assert total_climb([]) == 0


def test_height_span():
    assert height_span([]) == 0
    assert height_span([500]) == 0
    assert height_span([-10, 30]) == 40


def test_grade():
    assert grade(299) == "easy"
    assert grade(300) == "moderate"
    assert grade(1000) == "hard"
