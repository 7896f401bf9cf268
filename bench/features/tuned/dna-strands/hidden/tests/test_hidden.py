import pytest

from biology.dna import codons, complement, differences


def test_complement():
    assert complement("CCGTA") == "GGCAT"
    assert complement("") == ""


def test_differences():
    assert differences("ACGT", "TCCA") == 3
    with pytest.raises(ValueError):
        differences("AC", "ACG")


def test_codons():
    assert codons("ATGCCAGT") == ["ATG", "CCA"]
    assert codons("AT") == []
