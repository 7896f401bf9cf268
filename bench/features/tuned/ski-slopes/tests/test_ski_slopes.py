from resort.slopes import open_length, slope_colour, snow_report


def test_slope_colour():
    assert slope_colour(12) == "blue"
    assert slope_colour(33) == "red"


def test_open_length():
    assert open_length([{"metres": 800, "open": True}, {"metres": 1200, "open": True}]) == 2000
    assert open_length([{"metres": 500, "open": False}, {"metres": 900, "open": True}]) == 900


def test_snow_report():
    assert snow_report(80, 12) == "80 cm (12 cm fresh)"
    assert snow_report(45, 5) == "45 cm (5 cm fresh)"
