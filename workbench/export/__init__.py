"""Entries to files, a module a format."""
