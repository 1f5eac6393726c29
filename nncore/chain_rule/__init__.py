"""Why backpropagation works: a slope is a sum over paths, and the paths share their ends."""
