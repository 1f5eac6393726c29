"""Going downhill: the loop around an optimiser, the record of a run, and what that record shows."""
