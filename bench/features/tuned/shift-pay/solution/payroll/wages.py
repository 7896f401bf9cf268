def week_pay(hours, rate):
    return rate * (hours + max(0, hours - 40))
