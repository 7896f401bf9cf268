import pytest
from darkroom import adjust, base_time, recipe


def test_hidden_1():
    assert base_time("TriX") == 405


def test_hidden_2():
    with pytest.raises(ValueError, match="^unknown film: Gold$"):
        base_time("Gold")


def test_hidden_3():
    assert adjust(450, 18) == 510


def test_hidden_4():
    assert adjust(300, 24, 2) == 420


def test_hidden_5():
    assert adjust(100, 20) == 300


def test_hidden_6():
    assert recipe("trix", 19, 2) == "TRIX at 19C: 11:15"


def test_hidden_7():
    assert recipe("hp5", temp_c=30) == "HP5 at 30C: 5:00"
