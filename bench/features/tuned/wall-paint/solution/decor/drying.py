def waiting_hours(coats):
    return max(0, coats - 1) * 4
