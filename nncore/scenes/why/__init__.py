"""The scenes of /why: one chain, the paths of a weight, their shared ends, and the cost as a surface."""
