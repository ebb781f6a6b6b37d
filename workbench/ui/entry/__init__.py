"""The Entry tab."""
