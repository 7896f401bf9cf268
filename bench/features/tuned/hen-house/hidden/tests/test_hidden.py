from farm.eggs import egg_size, eggs_to_fill, laying_totals


def test_eggs_to_fill():
    assert eggs_to_fill(0) == 0
    assert eggs_to_fill(12) == 0
    assert eggs_to_fill(13) == 5


def test_egg_size():
    assert egg_size(52) == "small"
    assert egg_size(53) == "medium"
    assert egg_size(62) == "medium"
    assert egg_size(63) == "large"


def test_laying_totals():
    assert laying_totals([]) == {}
    assert laying_totals([{"name": "Dot", "laid": []}]) == {}
    assert laying_totals([{"name": "Dot", "laid": [0, 0]}, {"name": "Peg", "laid": [0, 3]}]) == {"Peg": 3}
