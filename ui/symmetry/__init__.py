"""The parts of /symmetry."""
