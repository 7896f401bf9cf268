class Robot:
    def __init__(self, length):
        self.length = length
        self.position = 0
        self.heading = "right"

    def turn(self):
        self.heading = "left" if self.heading == "right" else "right"

    def move(self, steps):
        change = steps if self.heading == "right" else -steps
        self.position = max(0, min(self.length, self.position + change))
        return self.position

    def report(self):
        place = "home" if self.position == 0 else self.position
        return f"at {place}, facing {self.heading}"
