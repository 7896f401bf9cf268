TOPPINGS = {
    "onion": 50,
    "olives": 80,
    "mushrooms": 100,
    "ham": 150,
    "anchovies": 200,
}
