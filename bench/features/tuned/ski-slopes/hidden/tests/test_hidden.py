from resort.slopes import open_length, slope_colour, snow_report


def test_slope_colour():
    assert slope_colour(25) == "blue"
    assert slope_colour(40) == "red"
    assert slope_colour(41) == "black"


def test_open_length():
    assert open_length([]) == 0
    assert open_length([{"metres": 700, "open": False}]) == 0
    assert open_length([{"metres": 300, "open": True}, {"metres": 50, "open": False}, {"metres": 300, "open": True}]) == 600


def test_snow_report():
    assert snow_report(60, 0) == "60 cm"
    assert snow_report(0, 0) == "0 cm"
    assert snow_report(130, 1) == "130 cm (1 cm fresh)"
