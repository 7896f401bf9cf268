class Cloakroom:
    def __init__(self):
        self.coats = {}

    def hang(self, ticket, owner):
        self.coats[ticket] = owner
