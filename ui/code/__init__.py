"""The page /code."""
