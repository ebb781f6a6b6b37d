"""The Compounds tab."""
