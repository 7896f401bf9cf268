class Cloakroom:
    def __init__(self):
        self.coats = {}

    def hang(self, ticket, owner):
        self.coats[ticket] = owner

    def collect(self, ticket):
        return self.coats.pop(ticket, None)

    def tickets_of(self, owner):
        return sorted(ticket for ticket, name in self.coats.items() if name == owner)

    def is_empty(self):
        return not self.coats
