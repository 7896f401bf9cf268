class Store:
    def __init__(self):
        self.stock = {}

    def receive(self, item, count):
        self.stock[item] = self.stock.get(item, 0) + count
