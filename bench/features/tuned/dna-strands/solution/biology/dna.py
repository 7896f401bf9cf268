def complement(strand):
    return strand.translate(str.maketrans("ATCG", "TAGC"))


def differences(one, other):
    if len(one) != len(other):
        raise ValueError("The strands differ in length.")
    return sum(a != b for a, b in zip(one, other))


def codons(strand):
    return [strand[start : start + 3] for start in range(0, len(strand) - 2, 3)]
