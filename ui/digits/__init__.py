"""The parts of /digits."""
