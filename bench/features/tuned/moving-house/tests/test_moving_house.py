from removals.boxes import box_label, heavy_boxes
from removals.van import van_cost, van_trips


def test_box_label():
    assert box_label("kitchen", 3, False) == "KITCHEN #3"
    assert box_label("hall", 1, False) == "HALL #1"


def test_heavy_boxes():
    assert heavy_boxes([12, 25]) == [2]
    assert heavy_boxes([8, 15]) == []


def test_van_trips():
    assert van_trips(40, 20) == 2
    assert van_trips(50, 20) == 3


def test_van_cost():
    assert van_cost(4) == 100
    assert van_cost(8) == 200
