from dataclasses import dataclass

LIMITS = {"meal": 30, "hotel": 120}


@dataclass
class Expense:
    category: str
    amount: int


def refundable(expense):
    return min(expense.amount, LIMITS.get(expense.category, expense.amount))


def claim_total(expenses):
    return sum(refundable(expense) for expense in expenses)


def over_limit(expenses):
    return [expense for expense in expenses if refundable(expense) < expense.amount]
