"""Similar words: the textbook measures, and a default that learns from verdicts."""
