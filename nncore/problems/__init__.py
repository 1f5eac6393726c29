"""Things to learn: worked examples, shapes in a plane, and the course's digits."""
