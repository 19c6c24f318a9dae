"""Regression by the same counting, with a number for a label: kNN and kernel averages."""
