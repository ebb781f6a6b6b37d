"""The dialogs for exporting and importing."""
