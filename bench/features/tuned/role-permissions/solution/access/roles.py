class Roles:
    def __init__(self):
        self.granted = {}

    def grant(self, role, permission):
        self.granted.setdefault(role, set()).add(permission)

    def revoke(self, role, permission):
        self.granted.get(role, set()).discard(permission)

    def allows(self, user_roles, permission):
        return any(role == "owner" or permission in self.granted.get(role, ()) for role in user_roles)
