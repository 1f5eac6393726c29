"""The page /homework."""
