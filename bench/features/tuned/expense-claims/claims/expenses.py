from dataclasses import dataclass

LIMITS = {"meal": 30, "hotel": 120}


@dataclass
class Expense:
    category: str
    amount: int


def claim_total(expenses):
    return sum(expense.amount for expense in expenses)
