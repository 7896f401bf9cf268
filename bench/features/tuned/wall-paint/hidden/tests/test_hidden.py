from decor.drying import waiting_hours
from decor.walls import largest_wall, paint_area, wall_area


def test_paint_area():
    assert paint_area([(1, 2)], 5) == 0
    assert paint_area([], 0) == 0
    assert paint_area([(2, 2), (3, 2)], 3) == 7


def test_largest_wall():
    assert largest_wall([]) is None
    assert largest_wall([(5, 1), (3, 3)]) == (3, 3)
    assert largest_wall([(2, 6), (4, 3)]) == (2, 6)


def test_waiting_hours():
    assert waiting_hours(0) == 0
    assert waiting_hours(1) == 0
    assert waiting_hours(5) == 16
