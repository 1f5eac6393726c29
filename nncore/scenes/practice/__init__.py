"""Exercises, on the screen and on paper."""
