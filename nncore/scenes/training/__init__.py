"""Training runs, frame by frame."""
