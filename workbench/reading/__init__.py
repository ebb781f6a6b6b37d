"""Files to documents, a module a format."""
