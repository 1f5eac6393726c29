"""What a course needs around the mathematics: checking a student's gradient, experiments, and exercises."""
