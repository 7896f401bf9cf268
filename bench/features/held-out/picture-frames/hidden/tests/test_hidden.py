from framing.frames import frames_that_fit, moulding_length, order_note, parse_size


def test_moulding_length():
    assert moulding_length("9x13") == 52
    assert moulding_length("20x20") == 88
    assert moulding_length("100x70") == 348


def test_frames_that_fit():
    assert frames_that_fit([], "10x15") == []
    assert frames_that_fit([{"name": "Ash", "size": "40x30"}], "30x40") == []
    assert frames_that_fit([{"name": "Pine", "size": "30x40"}, {"name": "Elm", "size": "9x13"}], "9x13") == ["Pine", "Elm"]


def test_order_note():
    assert order_note("9x13", None) == "9 by 13 cm"
    assert order_note("100x70", "dark red") == "100 by 70 cm, dark red"
    assert order_note("20x20", None) == "20 by 20 cm"


def test_parse_size():
    assert parse_size("9x13") == (9, 13)
