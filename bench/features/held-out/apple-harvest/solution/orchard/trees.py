def tree_tag(variety, row, ripe):
    tag = f"{variety.lower()}, row {row}"
    return f"PICK {tag}" if ripe else tag


def bare_rows(yields):
    return [row for row, kilos in enumerate(yields, 1) if kilos < 5]
