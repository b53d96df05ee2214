"""The baselines that the thesis compares PREF with (5.4)."""
