"""How to know that D is right, and what is wrong when it is not."""
