import pytest
from raceday.finish import Finish, ranking


def test_hidden_1():
    assert Finish.from_row(" 9 , Merlin , 1:02:03 ") == Finish("9", "Merlin", 3723)


def test_hidden_2():
    assert Finish.from_row("9, Laser, DNF ") == Finish("9", "Laser", None)


def test_hidden_3():
    assert Finish("1", "Laser", None).corrected is None


def test_hidden_4():
    assert Finish("1", "Topper", 3000).corrected == 2198


def test_hidden_5():
    with pytest.raises(AttributeError):
        setattr(Finish("1", "Laser", 1), "sail", "2")


def test_hidden_6():
    assert ranking([]) == []


def test_hidden_7():
    assert ranking([Finish("a", "X", 1001), Finish("b", "Laser", 1100), Finish("c", "X", None), Finish("d", "X", 5)]) == ["d", "b", "a"]
