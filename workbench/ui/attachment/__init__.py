"""The Attachment tab."""
