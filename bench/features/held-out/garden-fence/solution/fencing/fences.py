def posts_needed(panels, closed):
    return panels if closed else panels + 1


def height_class(centimetres):
    if centimetres < 100:
        return "low"
    return "standard" if centimetres < 180 else "tall"


def repair_quotes(fences):
    return {f["name"]: 8 * (f["rotten"] + f["missing"]) for f in fences if f["rotten"] or f["missing"]}
