"""One example on its way through a network, step by step."""
