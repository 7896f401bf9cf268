from music.pitch import steps_up, transpose, unknown_notes


def test_transpose():
    assert transpose("B", 1) == "C"
    assert transpose("C", -2) == "A#"
    assert transpose("F", 24) == "F"


def test_steps_up():
    assert steps_up("A", "C") == 3
    assert steps_up("F", "F") == 0
    assert steps_up("C#", "C") == 11


def test_unknown_notes():
    assert unknown_notes([]) == []
    assert unknown_notes(["X", "D", "E#"]) == ["X", "E#"]
    assert unknown_notes(["B#"]) == ["B#"]
