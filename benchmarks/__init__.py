"""Benchmarks of the commands, pages, API and engines. See docs/speed.md."""
