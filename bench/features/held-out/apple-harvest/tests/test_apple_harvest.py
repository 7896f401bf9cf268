from orchard.press import juice_bottles, pressing_fee
from orchard.trees import bare_rows, tree_tag


def test_tree_tag():
    assert tree_tag("Gala", 4, False) == "gala, row 4"
    assert tree_tag("Fuji", 1, False) == "fuji, row 1"


def test_bare_rows():
    assert bare_rows([40, 2]) == [2]
    assert bare_rows([30, 18]) == []


def test_juice_bottles():
    assert juice_bottles(20, 2) == 10
    assert juice_bottles(10, 3) == 3


def test_pressing_fee():
    assert pressing_fee(5) == 20
    assert pressing_fee(30) == 70
