def should_retry(status):
    return status == 429 or (500 <= status <= 599 and status != 501)


def delay(attempt, cap=60):
    return min(2 ** (attempt - 1), cap)


def total_wait(attempts, cap=60):
    return sum(delay(attempt, cap) for attempt in range(1, attempts + 1))
