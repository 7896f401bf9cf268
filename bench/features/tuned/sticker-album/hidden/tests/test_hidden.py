from hobby.album import Album


def test_add_1():
    album = Album(4)
    album.add(3)
    album.add(1)
    assert album.stuck == {1, 3}


def test_add_2():
    album = Album(4)
    album.add(3)
    assert album.spares == []


def test_add_3():
    album = Album(4)
    album.add(1)
    album.add(3)
    album.add(3)
    album.add(1)
    assert album.spares == [3, 1]


def test_missing_1():
    album = Album(4)
    album.add(4)
    album.add(1)
    assert album.missing() == [2, 3]


def test_missing_2():
    album = Album(4)
    album.add(3)
    album.add(3)
    assert album.missing() == [1, 2, 4]


def test_missing_3():
    album = Album(4)
    album.add(1)
    album.add(2)
    album.add(3)
    album.add(4)
    assert album.missing() == []


def test_give_away_1():
    album = Album(4)
    album.add(1)
    assert album.give_away(1) is False


def test_give_away_2():
    album = Album(4)
    album.add(4)
    album.add(4)
    album.add(4)
    album.give_away(4)
    assert album.spares == [4]


def test_give_away_3():
    album = Album(4)
    album.add(2)
    album.add(2)
    album.give_away(2)
    assert album.stuck == {2}
