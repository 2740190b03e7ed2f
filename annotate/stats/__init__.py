"""Sizes, intervals, measures and agreement: pure functions, each citing its source."""
