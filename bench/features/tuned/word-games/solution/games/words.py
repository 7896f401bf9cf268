def vowel_count(word):
    return sum(letter in "aeiou" for letter in word.lower())


def is_anagram(one, other):
    return sorted(one) == sorted(other)


def longest(words):
    return max(words, key=len, default=None)
