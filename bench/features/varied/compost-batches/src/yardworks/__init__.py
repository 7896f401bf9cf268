"""Record keeping for the municipal composting site."""
