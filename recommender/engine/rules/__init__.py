"""Fuzzy association rule mining, shared by FARAMS, CLARE and the default ranker."""
