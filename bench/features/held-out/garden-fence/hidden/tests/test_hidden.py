from fencing.fences import height_class, posts_needed, repair_quotes


def test_posts_needed():
    assert posts_needed(1, False) == 2
    assert posts_needed(4, True) == 4
    assert posts_needed(20, True) == 20


def test_height_class():
    assert height_class(99) == "low"
    assert height_class(100) == "standard"
    assert height_class(179) == "standard"
    assert height_class(180) == "tall"


def test_repair_quotes():
    assert repair_quotes([]) == {}
    assert repair_quotes([{"name": "Side", "rotten": 0, "missing": 0}]) == {}
    assert repair_quotes([{"name": "Yard", "rotten": 0, "missing": 4}, {"name": "Pen", "rotten": 1, "missing": 1}]) == {"Yard": 32, "Pen": 16}
