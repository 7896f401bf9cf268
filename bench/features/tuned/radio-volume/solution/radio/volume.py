class Volume:
    def __init__(self, level):
        self.level = level
        self.muted = False

    def turn(self, steps):
        self.level = max(0, min(10, self.level + steps))

    def toggle_mute(self):
        self.muted = not self.muted

    def output(self):
        return 0 if self.muted else self.level
