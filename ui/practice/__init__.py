"""The parts of /practice."""
