"""Opinion extraction and rating inference, with no dependency on Django.

Section and equation numbers in parentheses refer to Leung's thesis (2008). As in the thesis, a
"feature" of an opinion is its target ("the queue"), which the later literature calls an aspect.
"""
