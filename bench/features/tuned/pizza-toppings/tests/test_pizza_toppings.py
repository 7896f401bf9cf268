from pizzeria.orders import pizza_price, ticket_line, toppings_within


def test_pizza_price():
    assert pizza_price(["ham"]) == 850
    assert pizza_price(["olives", "onion"]) == 830


def test_toppings_within():
    assert toppings_within(60) == ["onion"]
    assert toppings_within(20) == []


def test_ticket_line():
    assert ticket_line(["ham"]) == "Pizza with ham"
    assert ticket_line(["ham", "olives"]) == "Pizza with ham, olives"
