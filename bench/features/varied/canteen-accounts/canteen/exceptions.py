class CanteenError(Exception):
    """Base class for errors shown at the till."""


class InsufficientFunds(CanteenError):
    def __init__(self, shortfall: int) -> None:
        super().__init__(f"short by {shortfall}p")
        self.shortfall = shortfall
