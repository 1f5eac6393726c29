"""The parts of /problem."""
