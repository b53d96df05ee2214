"""The default ranker, `blend`: a weighted hybrid of scorers that are linear in a member's ratings.

Start at `ranker.HybridRanker`. `config` explains every hyperparameter.
"""
