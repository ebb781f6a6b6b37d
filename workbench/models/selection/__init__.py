"""Selectional preference: the classes and the single words that go with a headword."""
