from decor.drying import waiting_hours
from decor.walls import largest_wall, paint_area, wall_area


def test_paint_area():
    assert paint_area([(4, 3)], 2) == 10
    assert paint_area([(4, 3), (5, 3)], 0) == 27


def test_largest_wall():
    assert largest_wall([(4, 3), (5, 3)]) == (5, 3)
    assert largest_wall([(2, 2)]) == (2, 2)


def test_waiting_hours():
    assert waiting_hours(2) == 4
    assert waiting_hours(3) == 8
