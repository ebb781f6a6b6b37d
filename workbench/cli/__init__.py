"""The command line."""

from workbench.cli.arguments import main

__all__ = ["main"]
