def alert_for(millimetres):
    if millimetres >= 50:
        return "red"
    return "yellow" if millimetres >= 20 else None
