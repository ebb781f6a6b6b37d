"""The models by kind. Each is imported on first use, since a command needs only one."""

from importlib import import_module

from workbench.errors import WorkbenchError
from workbench.keys import KINDS
from workbench.models.model import Model


def model_class(kind: str) -> type[Model]:
    """The `MODEL` of `workbench.models.<kind>.model`."""
    if kind not in KINDS:
        raise WorkbenchError(f"There is no kind “{kind}”: use one of {', '.join(KINDS)}.")
    found: type[Model] = import_module(f"workbench.models.{kind}.model").MODEL
    return found
