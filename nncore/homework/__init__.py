"""Homework: a variant for each student, its files, and the marking of what comes back."""
