"""Whether a gradient is right, and if it is not, which mistake was made."""
