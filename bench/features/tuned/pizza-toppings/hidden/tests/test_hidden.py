from pizzeria.orders import pizza_price, ticket_line, toppings_within


def test_pizza_price():
    assert pizza_price([]) == 700
    assert pizza_price(["ham", "ham"]) == 1000
    assert pizza_price(["banana", "anchovies"]) == 900


def test_toppings_within():
    assert toppings_within(50) == ["onion"]
    assert toppings_within(99) == ["olives", "onion"]
    assert toppings_within(500) == ["anchovies", "ham", "mushrooms", "olives", "onion"]


def test_ticket_line():
    assert ticket_line([]) == "Plain pizza"
    assert ticket_line(["onion", "anchovies", "ham"]) == "Pizza with onion, anchovies, ham"
