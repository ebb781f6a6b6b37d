"""The Frames tab."""
