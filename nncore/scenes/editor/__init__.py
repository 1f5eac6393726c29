"""The editor of a typed problem."""
