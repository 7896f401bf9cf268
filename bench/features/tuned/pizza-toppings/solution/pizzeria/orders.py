from pizzeria.menu import TOPPINGS


def pizza_price(toppings):
    return 700 + sum(TOPPINGS.get(topping, 0) for topping in toppings)


def toppings_within(cents):
    return sorted(topping for topping, price in TOPPINGS.items() if price <= cents)


def ticket_line(toppings):
    return "Pizza with " + ", ".join(toppings) if toppings else "Plain pizza"
