"""Classes and functions that prepare data for templates. They hold no markup."""
