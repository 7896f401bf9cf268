from datetime import date, timedelta


def is_working_day(day, holidays=()):
    return date.fromisoformat(day).weekday() < 5 and day not in holidays


def add_days(day, count):
    return (date.fromisoformat(day) + timedelta(days=count)).isoformat()


def next_working_day(day, holidays=()):
    day = add_days(day, 1)
    while not is_working_day(day, holidays):
        day = add_days(day, 1)
    return day
