from farm.eggs import egg_size, eggs_to_fill, laying_totals


def test_eggs_to_fill():
    assert eggs_to_fill(4) == 2
    assert eggs_to_fill(11) == 1


def test_egg_size():
    assert egg_size(45) == "small"
    assert egg_size(58) == "medium"


def test_laying_totals():
    assert laying_totals([{"name": "Dot", "laid": [5, 6]}]) == {"Dot": 11}
    assert laying_totals([{"name": "Peg", "laid": [4]}]) == {"Peg": 4}
