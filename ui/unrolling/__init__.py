"""The parts of /unrolling."""
