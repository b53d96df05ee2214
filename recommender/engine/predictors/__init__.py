"""Rating predictors: the default Gaussian process (`blend`), and the thesis's M1 to M8 (6.4.3)."""
