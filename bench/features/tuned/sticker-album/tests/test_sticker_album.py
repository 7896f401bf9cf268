from hobby.album import Album


def test_add_1():
    album = Album(4)
    assert album.add(2) is True


def test_add_2():
    album = Album(4)
    album.add(2)
    assert album.add(2) is False


def test_missing_1():
    album = Album(4)
    assert album.missing() == [1, 2, 3, 4]


def test_missing_2():
    album = Album(4)
    album.add(2)
    assert album.missing() == [1, 3, 4]


def test_give_away_1():
    album = Album(4)
    album.add(2)
    album.add(2)
    assert album.give_away(2) is True


def test_give_away_2():
    album = Album(4)
    assert album.give_away(3) is False
