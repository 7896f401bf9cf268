from school.marks import average, grade, passed


def test_average():
    assert average([]) == 0
    assert average([1, 2]) == 1.5


def test_grade():
    assert grade(90) == "A"
    assert grade(89) == "B"
    assert grade(75) == "B"
    assert grade(74) == "C"
    assert grade(10) == "C"


def test_passed():
    assert passed({"zoe": 50, "ann": 99, "bob": 49}) == ["ann", "zoe"]
    assert passed({}) == []
