"""Lexicon Workbench: from a corpus to a reviewed lexicon."""

__version__ = "0.1.0"
