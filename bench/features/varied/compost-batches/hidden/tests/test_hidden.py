from yardworks.models import Batch
from yardworks.release import blockers, longest_hot_run, releasable


def test_hidden_1():
    assert longest_hot_run([]) == 0


def test_hidden_2():
    assert longest_hot_run([54.9]) == 0


def test_hidden_3():
    assert longest_hot_run([55, 20, 55, 55]) == 2


def test_hidden_4():
    assert blockers(Batch("A", [55] * 3, 1)) == ["turning"]


def test_hidden_5():
    assert blockers(Batch("A", [55, 55, 1, 55], 2)) == ["temperature"]


def test_hidden_6():
    assert releasable([]) == []


def test_hidden_7():
    assert releasable(iter([Batch("Z", [70] * 4, 2), Batch("M"), Batch("C", [55] * 3, 2)])) == ["C", "Z"]
