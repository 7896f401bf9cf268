from access.roles import Roles


def test_grant_1():
    roles = Roles()
    roles.grant("guest", "read")
    roles.grant("guest", "read")
    roles.grant("clerk", "export")
    assert roles.granted == {"guest": {"read"}, "clerk": {"export"}}


def test_revoke_1():
    roles = Roles()
    roles.revoke("clerk", "export")
    assert roles.granted == {}


def test_revoke_2():
    roles = Roles()
    roles.grant("guest", "read")
    roles.revoke("guest", "write")
    assert roles.granted == {"guest": {"read"}}


def test_allows_1():
    roles = Roles()
    assert roles.allows(["owner"], "delete") is True


def test_allows_2():
    roles = Roles()
    roles.grant("clerk", "export")
    assert roles.allows(["intern", "clerk"], "export") is True
    assert roles.allows([], "export") is False
