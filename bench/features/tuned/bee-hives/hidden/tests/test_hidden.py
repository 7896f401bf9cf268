from apiary.honey import full_jars, harvest
from apiary.inspections import due_hives


def test_harvest():
    assert harvest([]) == 0
    assert harvest([9, 30]) == 15
    assert harvest([15, 4]) == 0


def test_full_jars():
    assert full_jars(0, 250) == 0
    assert full_jars(2, 340) == 5
    assert full_jars(1, 1500) == 0


def test_due_hives():
    assert due_hives([]) == []
    assert due_hives([{"name": "pond", "days": 7}, {"name": "gate", "days": 6}, {"name": "barn", "days": 0}]) == ["pond"]
    assert due_hives([{"name": "wall", "days": None}, {"name": "barn", "days": 12}]) == ["wall", "barn"]
