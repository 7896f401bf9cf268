from orchard.press import juice_bottles, pressing_fee
from orchard.trees import bare_rows, tree_tag


def test_tree_tag():
    assert tree_tag("Cox", 12, True) == "PICK cox, row 12"
    assert tree_tag("Granny Smith", 7, False) == "granny smith, row 7"


def test_bare_rows():
    assert bare_rows([]) == []
    assert bare_rows([5, 4]) == [2]
    assert bare_rows([0, 60, 0, 3]) == [1, 3, 4]


def test_juice_bottles():
    assert juice_bottles(0, 2) == 0
    assert juice_bottles(2, 3) == 0
    assert juice_bottles(19, 4) == 4


def test_pressing_fee():
    assert pressing_fee(44) == 98
    assert pressing_fee(45) == 100
    assert pressing_fee(200) == 100
