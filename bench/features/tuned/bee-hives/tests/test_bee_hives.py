from apiary.honey import full_jars, harvest
from apiary.inspections import due_hives


def test_harvest():
    assert harvest([25]) == 10
    assert harvest([20, 18]) == 8


def test_full_jars():
    assert full_jars(2, 500) == 4
    assert full_jars(1, 300) == 3


def test_due_hives():
    assert due_hives([{"name": "orchard", "days": 10}, {"name": "gate", "days": 2}]) == ["orchard"]
    assert due_hives([{"name": "pond", "days": 5}]) == []
