class Chart:
    def __init__(self):
        self.entries = []

    def record(self, person, chore, minutes):
        self.entries.append((person, chore, minutes))

    def minutes_of(self, person):
        return sum(minutes for who, _, minutes in self.entries if who == person)

    def helpers(self):
        return sorted({who for who, _, _ in self.entries}, key=lambda who: (who.lower(), who))

    def last_done_by(self, chore):
        return next((who for who, what, _ in reversed(self.entries) if what == chore), None)
