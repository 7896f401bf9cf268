from access.roles import Roles


def test_grant_1():
    roles = Roles()
    roles.grant("editor", "write")
    assert roles.granted == {"editor": {"write"}}


def test_grant_2():
    roles = Roles()
    roles.grant("editor", "write")
    roles.grant("editor", "read")
    assert roles.granted["editor"] == {"read", "write"}


def test_revoke_1():
    roles = Roles()
    roles.grant("editor", "write")
    roles.grant("editor", "read")
    roles.revoke("editor", "write")
    assert roles.granted["editor"] == {"read"}


def test_revoke_2():
    roles = Roles()
    roles.grant("editor", "read")
    roles.grant("guest", "read")
    roles.revoke("guest", "read")
    assert roles.granted["editor"] == {"read"}


def test_allows_1():
    roles = Roles()
    roles.grant("editor", "write")
    assert roles.allows(["editor"], "write") is True


def test_allows_2():
    roles = Roles()
    roles.grant("guest", "read")
    assert roles.allows(["guest"], "write") is False
