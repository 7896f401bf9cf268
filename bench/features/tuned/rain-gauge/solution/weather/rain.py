def wet_days(rain):
    return sum(day > 0 for day in rain)


def dry_spell(rain):
    days = 0
    for day in rain:
        days = days + 1 if day == 0 else 0
    return days
