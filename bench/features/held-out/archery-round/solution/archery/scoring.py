class ArcheryRound:
    def __init__(self, arrows):
        self.arrows = arrows
        self.scores = []

    def shoot(self, score):
        if len(self.scores) >= self.arrows:
            return False
        self.scores.append(score)
        return True

    def best_possible(self):
        return sum(self.scores) + 10 * (self.arrows - len(self.scores))

    def restart(self):
        highest = max(self.scores, default=0)
        self.scores = []
        return highest
