class PiggyBank:
    def __init__(self, goal):
        self.goal = goal
        self.coins = []

    def drop(self, coin):
        if coin not in (10, 20, 50, 100):
            return False
        self.coins.append(coin)
        return True

    def still_needed(self):
        return max(0, self.goal - sum(self.coins))

    def empty(self):
        total = sum(self.coins)
        self.coins = []
        return total
