class Chart:
    def __init__(self):
        self.entries = []

    def record(self, person, chore, minutes):
        self.entries.append((person, chore, minutes))
