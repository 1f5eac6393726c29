"""A network for a table: fitting it, scoring it, saving it and using it."""
