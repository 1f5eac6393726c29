"""People's own tables: `reading` takes a file to a table, and `preparing` takes a table to examples."""
