BADGES = {
    "knots": 3,
    "cooking": 5,
    "hiking": 8,
    "sailing": 12,
}
