"""The parts of /gradient-check."""
