from games.words import is_anagram, longest, vowel_count


def test_vowel_count():
    assert vowel_count("Apple") == 2
    assert vowel_count("") == 0


def test_is_anagram():
    assert is_anagram("aab", "abb") is False
    assert is_anagram("ab", "abc") is False
    assert is_anagram("top", "pot") is True


def test_longest():
    assert longest([]) is None
    assert longest(["ab", "cd"]) == "ab"
