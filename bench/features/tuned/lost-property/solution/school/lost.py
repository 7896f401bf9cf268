class LostProperty:
    def __init__(self):
        self.items = {}

    def hand_in(self, item, day):
        self.items.setdefault(item, day)

    def collect(self, item):
        if item not in self.items:
            return False
        del self.items[item]
        return True

    def for_charity(self, today):
        return sorted(item for item, day in self.items.items() if today - day > 30)
