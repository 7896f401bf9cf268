import teambot.handlers  # noqa: F401
from teambot.registry import COMMANDS as C


def test_hidden_1():
    assert C["park"]({"topics": []}, "x") == "Parked as #1"


def test_hidden_2():
    s = {"topics": []}
    assert C["park"](s, "  ") == "Usage: /park <topic>"
    assert s["topics"] == []


def test_hidden_3():
    assert C["agenda"]({"topics": ["a"]}, "") == "- a"


def test_hidden_4():
    assert C["done"]({"topics": ["a", "b"]}, "2") == "Closed: b"


def test_hidden_5():
    assert C["done"]({"topics": ["a"]}, "0") == "No such topic"


def test_hidden_6():
    assert C["done"]({"topics": ["a"]}, "first") == "No such topic"


def test_hidden_7():
    assert C["done"]({"topics": ["a"]}, "") == "No such topic"


def test_hidden_8():
    assert C["ping"]({}, "") == "pong"
