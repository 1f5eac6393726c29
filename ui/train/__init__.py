"""The parts of /train."""
