"""The Lexicon tab: the dictionary so far, the decisions, and the revision reports."""
