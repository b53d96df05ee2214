"""A seeded simulator of members, ratings and review texts, for any catalogue.

Its output depends on the order of the random draws, which includes the order of `and` operands.
"""
