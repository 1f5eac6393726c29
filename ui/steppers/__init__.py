"""The parts that /forward and /backprop share."""
