class Tank:
    def __init__(self, capacity):
        self.capacity = capacity
        self.level = 0

    def fill(self, litres):
        self.level = min(self.capacity, self.level + litres)

    def drain(self, litres):
        if litres > self.level:
            raise ValueError("The tank holds less.")
        self.level -= litres

    def is_full(self):
        return self.level == self.capacity
