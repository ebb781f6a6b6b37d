"""Failures that the user can cure."""


class WorkbenchError(Exception):
    """Its message is one sentence that names the cause and the cure."""
