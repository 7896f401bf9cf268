class KeepNet:
    def __init__(self, minimum):
        self.minimum = minimum
        self.fish = []

    def keep(self, length):
        if length < self.minimum:
            return False
        self.fish.append(length)
        return True

    def longest(self):
        return max(self.fish, default=0)

    def release(self):
        count = len(self.fish)
        self.fish = []
        return count
