class SpiceRack:
    def __init__(self):
        self.jars = {}

    def refill(self, spice, grams):
        self.jars[spice] = self.jars.get(spice, 0) + grams

    def use(self, spice, grams):
        if spice not in self.jars or self.jars[spice] < grams:
            return False
        self.jars[spice] -= grams
        return True

    def running_low(self):
        return sorted(spice for spice, grams in self.jars.items() if grams < 10)
