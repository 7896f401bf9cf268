def to_minutes(clock):
    hours, minutes = clock.split(":")
    return int(hours) * 60 + int(minutes)


def running_time(start, end):
    return (to_minutes(end) - to_minutes(start)) % 1440


def still_to_come(programmes, now):
    return [programme["title"] for programme in programmes if to_minutes(programme["start"]) > to_minutes(now)]


def episode_code(season, episode):
    prefix = "" if season is None else f"S{season:02}"
    return f"{prefix}E{episode:02}"
