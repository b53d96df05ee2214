"""One module for each experiment, with a `run_experiment` function that `registry` lists."""
