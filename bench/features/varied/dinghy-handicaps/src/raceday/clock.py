def parse_elapsed(text: str) -> int:
    """Convert ``MM:SS`` or ``H:MM:SS`` to seconds.

    >>> parse_elapsed("1:00:05")
    3605
    """
    seconds = 0
    for part in text.split(":"):
        seconds = seconds * 60 + int(part)
    return seconds
