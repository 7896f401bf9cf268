from school.marks import average, grade, passed


def test_average():
    assert average([60, 80]) == 70
    assert average([50]) == 50


def test_grade():
    assert grade(95) == "A"
    assert grade(80) == "B"


def test_passed():
    assert passed({"ann": 70, "bob": 30}) == ["ann"]
    assert passed({"ann": 70, "bob": 90}) == ["ann", "bob"]
