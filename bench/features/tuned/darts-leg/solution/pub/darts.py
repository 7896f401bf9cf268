class DartsLeg:
    def __init__(self, start):
        self.remaining = start

    def score(self, points):
        if points <= self.remaining:
            self.remaining -= points
        return self.remaining

    def is_won(self):
        return self.remaining == 0

    def finishing_double(self):
        if 2 <= self.remaining <= 40 and self.remaining % 2 == 0:
            return self.remaining // 2
        return None
