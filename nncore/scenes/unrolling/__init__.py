"""How the matrices become one vector, and why."""
