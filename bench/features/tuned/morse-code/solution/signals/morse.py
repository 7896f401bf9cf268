from signals.alphabet import CODES


def encode(word):
    return " ".join(CODES[letter] for letter in word.upper() if letter in CODES)


def letter_for(code):
    return next((letter for letter, known in CODES.items() if known == code), "?")


def tone_units(code):
    return code.count(".") + 3 * code.count("-")
