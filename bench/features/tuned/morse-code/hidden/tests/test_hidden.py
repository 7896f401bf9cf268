from signals.morse import encode, letter_for, tone_units


def test_encode():
    assert encode("") == ""
    assert encode("ok!") == "--- -.-"
    assert encode("B2B") == "-... -..."


def test_letter_for():
    assert letter_for("......") == "?"
    assert letter_for("--..") == "Z"
    assert letter_for("") == "?"


def test_tone_units():
    assert tone_units("---") == 9
    assert tone_units(".") == 1
    assert tone_units("-.-.") == 8
