from framing.frames import frames_that_fit, moulding_length, order_note


def test_moulding_length():
    assert moulding_length("30x40") == 148
    assert moulding_length("10x15") == 58


def test_frames_that_fit():
    assert frames_that_fit([{"name": "Oak", "size": "10x15"}, {"name": "Pine", "size": "30x40"}], "20x25") == ["Pine"]
    assert frames_that_fit([{"name": "Oak", "size": "10x15"}], "20x25") == []


def test_order_note():
    assert order_note("30x40", "black") == "30 by 40 cm, black"
    assert order_note("10x15", "gold") == "10 by 15 cm, gold"
