from signals.morse import encode, letter_for, tone_units


def test_encode():
    assert encode("SOS") == "... --- ..."
    assert encode("Hi") == ".... .."


def test_letter_for():
    assert letter_for(".-") == "A"
    assert letter_for("---") == "O"


def test_tone_units():
    assert tone_units("...") == 3
    assert tone_units(".-") == 4
