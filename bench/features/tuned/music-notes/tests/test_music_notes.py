from music.pitch import steps_up, transpose, unknown_notes


def test_transpose():
    assert transpose("C", 2) == "D"
    assert transpose("E", 3) == "G"


def test_steps_up():
    assert steps_up("C", "G") == 7
    assert steps_up("D", "E") == 2


def test_unknown_notes():
    assert unknown_notes(["C", "H"]) == ["H"]
    assert unknown_notes(["A", "F#"]) == []
