import pytest

from teambot import handlers
from teambot.registry import COMMANDS


@pytest.fixture()
def state():
    return {"topics": ["deploys", "on-call"]}


def test_park(state):
    assert handlers.handle_park(state, " lunch ") == "Parked as #3"
    assert state["topics"][-1] == "lunch"


def test_park_needs_a_topic(state):
    assert COMMANDS["park"](state, "") == "Usage: /park <topic>"


def test_agenda(state):
    assert handlers.handle_agenda(state, "") == "- deploys\n- on-call"


def test_empty_agenda():
    assert COMMANDS["agenda"]({"topics": []}, "") == "Nothing parked"


def test_done(state):
    assert handlers.handle_done(state, "1") == "Closed: deploys"
    assert state["topics"] == ["on-call"]


def test_done_out_of_range(state):
    assert COMMANDS["done"](state, "5") == "No such topic"
