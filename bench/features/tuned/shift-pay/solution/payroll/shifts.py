def shift_hours(start, end):
    return end - start if end >= start else end + 24 - start


def break_minutes(hours):
    return 30 if hours > 6 else 0
