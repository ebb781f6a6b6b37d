"""Decisions: the journal, and what follows from it."""
