"""Validation of arguments and input tables."""
