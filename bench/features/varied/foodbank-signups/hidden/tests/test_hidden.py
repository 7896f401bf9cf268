from app.db.base import Repository, connect
from app.db.signups import SignupRepository


def make():
    conn = connect()
    conn.executemany("INSERT INTO signups VALUES (?, ?)", [("a", 10), ("a", 2), ("b", 2)])
    return SignupRepository(conn)


def test_hidden_1():
    assert issubclass(SignupRepository, Repository) is True


def test_hidden_2():
    r = make()
    r.join("a", 5)
    assert r.roster("a") == [2, 5, 10]


def test_hidden_3():
    r = make()
    assert [r.join("c", 1), r.join("c", 1)] == [True, False]


def test_hidden_4():
    r = make()
    r.leave("a", 2)
    assert (r.roster("a"), r.roster("b")) == ([10], [2])


def test_hidden_5():
    r = make()
    assert [r.leave("b", 2), r.leave("b", 2)] == [True, False]


def test_hidden_6():
    r = make()
    r.join("new year's", 1)
    assert r.roster("new year's") == [1]


def test_hidden_7():
    assert make().roster("b") == [2]
