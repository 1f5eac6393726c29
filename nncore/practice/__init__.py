"""Exercises to do by hand, and their marking."""
