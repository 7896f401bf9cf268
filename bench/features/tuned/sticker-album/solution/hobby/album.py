class Album:
    def __init__(self, size):
        self.size = size
        self.stuck = set()
        self.spares = []

    def add(self, number):
        if number in self.stuck:
            self.spares.append(number)
            return False
        self.stuck.add(number)
        return True

    def missing(self):
        return [number for number in range(1, self.size + 1) if number not in self.stuck]

    def give_away(self, number):
        if number not in self.spares:
            return False
        self.spares.remove(number)
        return True
