from mail.address import is_internal
from mail.inbox import count_by_domain, outsiders


def test_is_internal():
    assert is_internal("jo@acme.test") is True
    assert is_internal("jo@shop.test") is False


def test_outsiders():
    assert outsiders(["jo@acme.test", "al@shop.test"]) == ["al@shop.test"]
    assert outsiders(["jo@acme.test"]) == []


def test_count_by_domain():
    assert count_by_domain(["a@x.test", "b@y.test", "c@x.test"]) == {"x.test": 2, "y.test": 1}
    assert count_by_domain(["a@y.test"]) == {"y.test": 1}
