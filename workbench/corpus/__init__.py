"""The column store, its index, queries and example ranking."""
