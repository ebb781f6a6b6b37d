"""Whether a compound of three nouns branches left or right."""
