from funfair.rides import inches_to_grow, rides_allowed, wristband_code


def test_inches_to_grow():
    assert inches_to_grow("4ft2", "4ft6") == 4
    assert inches_to_grow("3ft6", "4ft0") == 6


def test_rides_allowed():
    assert rides_allowed([{"name": "Cups", "minimum": "3ft0"}, {"name": "Loop", "minimum": "4ft6"}], "4ft0") == ["Cups"]
    assert rides_allowed([{"name": "Loop", "minimum": "4ft6"}], "3ft5") == []


def test_wristband_code():
    assert wristband_code("red", 7) == "R-007"
    assert wristband_code("blue", 42) == "B-042"
