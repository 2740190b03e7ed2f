"""Precision and recall, with intervals, from few expert judgments."""
