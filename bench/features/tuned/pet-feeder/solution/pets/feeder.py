class Feeder:
    def __init__(self, portion):
        self.portion = portion
        self.stock = 0

    def refill(self, grams):
        self.stock = min(2000, self.stock + grams)

    def serve(self):
        served = min(self.portion, self.stock)
        self.stock -= served
        return served

    def meals_left(self):
        return self.stock // self.portion
