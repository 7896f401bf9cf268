from club.jigsaws import difficulty, edge_pieces, missing_pieces


def test_edge_pieces():
    assert edge_pieces(1, 6) == 6
    assert edge_pieces(4, 1) == 4
    assert edge_pieces(1, 1) == 1
    assert edge_pieces(2, 5) == 10


def test_difficulty():
    assert difficulty(300) == "easy"
    assert difficulty(301) == "medium"
    assert difficulty(1000) == "medium"
    assert difficulty(1001) == "hard"


def test_missing_pieces():
    assert missing_pieces([]) == {}
    assert missing_pieces([{"title": "Alps", "pieces": 500, "counted": 500}]) == {}
    assert missing_pieces([{"title": "Map", "pieces": 60, "counted": 59}, {"title": "Zoo", "pieces": 24, "counted": 0}]) == {"Map": 1, "Zoo": 24}
