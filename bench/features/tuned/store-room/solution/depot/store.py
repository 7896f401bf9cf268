class Store:
    def __init__(self):
        self.stock = {}

    def receive(self, item, count):
        self.stock[item] = self.stock.get(item, 0) + count

    def count_of(self, item):
        return self.stock.get(item, 0)

    def take(self, item, count):
        if self.count_of(item) < count:
            return False
        self.receive(item, -count)
        return True

    def running_low(self, limit):
        return sorted(item for item, count in self.stock.items() if count < limit)
