def total_climb(profile):
    return sum(max(0, b - a) for a, b in zip(profile, profile[1:]))


def height_span(profile):
    return max(profile) - min(profile) if profile else 0
