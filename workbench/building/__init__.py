"""What is stale, and the processes that bring it up to date."""
