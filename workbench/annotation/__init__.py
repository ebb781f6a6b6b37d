"""Documents to token columns in Universal Dependencies; language packs."""
