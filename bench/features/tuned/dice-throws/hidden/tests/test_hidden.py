from board.dice import has_pair, missing_faces, score


def test_has_pair():
    assert has_pair([4, 2, 4]) is True
    assert has_pair([5, 5, 5]) is True
    assert has_pair([2]) is False


def test_score():
    assert score([6, 1, 6]) == 0
    assert score([2, 2]) == 4


def test_missing_faces():
    assert missing_faces([3, 3]) == [1, 2, 4, 5, 6]
    assert missing_faces([6, 5, 4, 3, 2, 1]) == []
