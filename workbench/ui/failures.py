"""What a pane shows in place of work that failed."""

from workbench.errors import NotReady
from workbench.ui.state import State
from workbench.ui.widgets import Notice


def show_failure(notice: Notice, state: State, error: Exception) -> None:
    if isinstance(error, NotReady):
        notice.say(*state.why_not_ready())
    else:
        notice.fail(error)
