"""Draws, strata, rounds, ranking and replay: arrays in, arrays out."""
