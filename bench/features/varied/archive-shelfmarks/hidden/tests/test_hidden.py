import pytest
import fonds


def test_hidden_1():
    assert fonds.parse_shelfmark("Est/007/10") == ("EST", 7, 10)


def test_hidden_2():
    with pytest.raises(ValueError):
        fonds.parse_shelfmark("QS/1/2x")


def test_hidden_3():
    with pytest.raises(ValueError):
        fonds.parse_shelfmark("1/2/3")


def test_hidden_4():
    assert fonds.shelf_order(["QS/1/10", "qs/1/9", "pr/3/1"]) == ["pr/3/1", "qs/1/9", "QS/1/10"]


def test_hidden_5():
    a = ["QS/2/1", "QS/1/1"]
    fonds.shelf_order(a)
    assert a == ["QS/2/1", "QS/1/1"]


def test_hidden_6():
    assert fonds.cite("pr/01/4") == "Parish registers, box 1, item 4"


def test_hidden_7():
    assert fonds.cite("zz/1/1") == "ZZ, box 1, item 1"


def test_hidden_8():
    assert set(fonds.__all__) == {"cite", "collection_title", "parse_shelfmark", "shelf_order"}
