from fencing.fences import height_class, posts_needed, repair_quotes


def test_posts_needed():
    assert posts_needed(5, False) == 6
    assert posts_needed(12, False) == 13


def test_height_class():
    assert height_class(60) == "low"
    assert height_class(150) == "standard"


def test_repair_quotes():
    assert repair_quotes([{"name": "Front", "rotten": 2, "missing": 1}]) == {"Front": 24}
    assert repair_quotes([{"name": "Back", "rotten": 5, "missing": 0}]) == {"Back": 40}
