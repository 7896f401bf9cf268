import pytest

from yardworks.models import Batch
from yardworks.release import blockers, longest_hot_run, releasable

HOT = [56, 60, 58]


@pytest.mark.parametrize(("temps", "days"), [([40, 55, 61], 2), ([60, 60, 60, 50, 60], 3)])
def test_longest_hot_run(temps, days):
    assert longest_hot_run(temps) == days


def test_new_batch_is_blocked_twice():
    assert blockers(Batch("A")) == ["temperature", "turning"]


def test_finished_batch_is_not_blocked():
    assert blockers(Batch("A", HOT, turns=2)) == []


def test_releasable_is_sorted():
    assert releasable([Batch("B", HOT, 2), Batch("A", HOT, 3)]) == ["A", "B"]


def test_blocked_batches_stay():
    assert releasable([Batch("A", HOT, 0)]) == []
