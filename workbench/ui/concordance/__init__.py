"""The Concordance tab."""
