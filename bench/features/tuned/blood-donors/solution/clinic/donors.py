def days_to_wait(days_since):
    return max(0, 84 - days_since)


def split_group(group):
    return group[:-1], "positive" if group.endswith("+") else "negative"


def low_groups(bags):
    return sorted(group for group, count in bags.items() if count < 5)


def badge(donations):
    for least, name in [(50, "gold"), (25, "silver"), (10, "bronze")]:
        if donations >= least:
            return name
    return None
