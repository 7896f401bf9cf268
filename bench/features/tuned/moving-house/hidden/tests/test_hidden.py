from removals.boxes import box_label, heavy_boxes
from removals.van import van_cost, van_trips


def test_box_label():
    assert box_label("study", 12, True) == "STUDY #12 (fragile)"
    assert box_label("Living room", 7, False) == "LIVING ROOM #7"


def test_heavy_boxes():
    assert heavy_boxes([]) == []
    assert heavy_boxes([20, 21]) == [2]
    assert heavy_boxes([30, 5, 30, 22]) == [1, 3, 4]


def test_van_trips():
    assert van_trips(0, 20) == 0
    assert van_trips(1, 30) == 1
    assert van_trips(31, 15) == 3


def test_van_cost():
    assert van_cost(1) == 75
    assert van_cost(3) == 75
    assert van_cost(5) == 125
