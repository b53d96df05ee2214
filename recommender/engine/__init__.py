"""The recommendation algorithms. They take and return arrays, and import no Django.

Numbers in parentheses or after "Algorithm", such as (2.16), refer to C. W. K. Leung, "Enriching
User and Item Profiles for Collaborative Filtering" (PhD thesis, 2008), called "the thesis".

An "id" is a database primary key. An "index" is a position on an axis of a model's arrays.
"""
