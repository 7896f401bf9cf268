from funfair.rides import inches_to_grow, rides_allowed, to_inches, wristband_code


def test_inches_to_grow():
    assert inches_to_grow("4ft0", "4ft0") == 0
    assert inches_to_grow("5ft1", "4ft6") == 0
    assert inches_to_grow("3ft11", "5ft0") == 13


def test_rides_allowed():
    assert rides_allowed([], "4ft0") == []
    assert rides_allowed([{"name": "Loop", "minimum": "4ft6"}], "4ft6") == ["Loop"]
    assert rides_allowed([{"name": "Wheel", "minimum": "3ft4"}, {"name": "Cups", "minimum": "3ft0"}], "3ft10") == ["Wheel", "Cups"]


def test_wristband_code():
    assert wristband_code(None, 9) == "009"
    assert wristband_code("green", 1250) == "G-1250"
    assert wristband_code("Yellow", 0) == "Y-000"


def test_to_inches():
    assert to_inches("4ft2") == 50
