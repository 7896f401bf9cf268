from __future__ import annotations

from canteen.exceptions import InsufficientFunds

LOW_BALANCE = 300


class Account:
    """A pupil's prepaid lunch account. Amounts are pence."""

    def __init__(self, pupil_id: str, overdraft: int = 0) -> None:
        self.pupil_id = pupil_id
        self.overdraft = overdraft
        self._entries: list[tuple[str, int]] = []

    @property
    def balance(self) -> int:
        return sum(amount for _, amount in self._entries)

    def top_up(self, amount: int) -> None:
        self._record("top-up", amount)

    @property
    def available(self) -> int:
        return self.balance + self.overdraft

    def charge(self, item: str, price: int) -> int:
        if price > self.available:
            raise InsufficientFunds(price - self.available)
        self._record(item, -price)
        return self.balance

    def _record(self, label: str, amount: int) -> None:
        self._entries.append((label, amount))


class Register:
    """All the accounts of one school."""

    def __init__(self, accounts: list[Account]) -> None:
        self.accounts = accounts

    def total_held(self) -> int:
        return sum(account.balance for account in self.accounts)

    def needing_reminder(self) -> list[str]:
        low = [account for account in self.accounts if account.balance < LOW_BALANCE]
        return [account.pupil_id for account in sorted(low, key=lambda a: a.balance)]
