import re

from fonds._collections import collection_title


def parse_shelfmark(text):
    match = re.fullmatch(r"([A-Za-z]+)/(\d+)/(\d+)", text)
    if not match:
        raise ValueError(f"not a shelfmark: {text!r}")
    return match[1].upper(), int(match[2]), int(match[3])


def shelf_order(marks):
    return sorted(marks, key=parse_shelfmark)


def cite(text):
    code, box, item = parse_shelfmark(text)
    return f"{collection_title(code) or code}, box {box}, item {item}"
