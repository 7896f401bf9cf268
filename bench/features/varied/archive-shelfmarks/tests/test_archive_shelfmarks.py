from pytest import raises

import fonds


def test_parse():
    assert fonds.parse_shelfmark("qs/12/3") == ("QS", 12, 3)


def test_parse_rejects_a_missing_item():
    with raises(ValueError):
        fonds.parse_shelfmark("QS/12")


def test_boxes_sort_as_numbers():
    assert fonds.shelf_order(["QS/12/1", "QS/2/1"]) == ["QS/2/1", "QS/12/1"]


def test_collection_sorts_first():
    assert fonds.shelf_order(["QS/1/1", "PR/9/9"]) == ["PR/9/9", "QS/1/1"]


def test_cite():
    assert fonds.cite("QS/12/3") == "Quarter sessions, box 12, item 3"


def test_cite_unknown_collection():
    assert fonds.cite("MAP/1/2") == "MAP, box 1, item 2"
