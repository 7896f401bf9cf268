"""Tests for SignupRepository."""

import pytest

from app.db.base import connect
from app.db.signups import SignupRepository


@pytest.fixture
def repo():
    conn = connect()
    conn.executemany("INSERT INTO signups VALUES (?, ?)", [("mon", 7), ("mon", 3), ("tue", 7)])
    yield SignupRepository(conn)
    conn.close()


def test_join_new(repo):
    """A first sign-up is accepted."""
    assert repo.join("tue", 3) is True


def test_join_repeat(repo):
    """A repeat sign-up is ignored."""
    assert repo.join("mon", 3) is False


def test_leave_existing(repo):
    """An existing sign-up is removed."""
    assert repo.leave("mon", 7) is True


def test_leave_missing(repo):
    """Nothing to remove."""
    assert repo.leave("tue", 3) is False


def test_roster(repo):
    """Ids come back in order."""
    assert repo.roster("mon") == [3, 7]


def test_roster_empty(repo):
    """A session nobody joined."""
    assert repo.roster("sun") == []
