from club.jigsaws import difficulty, edge_pieces, missing_pieces


def test_edge_pieces():
    assert edge_pieces(3, 3) == 8
    assert edge_pieces(20, 25) == 86


def test_difficulty():
    assert difficulty(100) == "easy"
    assert difficulty(500) == "medium"


def test_missing_pieces():
    assert missing_pieces([{"title": "Alps", "pieces": 500, "counted": 497}]) == {"Alps": 3}
    assert missing_pieces([{"title": "Cats", "pieces": 100, "counted": 90}]) == {"Cats": 10}
