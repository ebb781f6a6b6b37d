"""The foot of the window: a build's progress, passing messages, and how much is reviewed."""

from PySide6.QtWidgets import QProgressBar, QWidget

from workbench.building.request import Progress
from workbench.keys import KINDS, Key
from workbench.review.wording import plural
from workbench.ui.runner import Runner
from workbench.ui.state import State
from workbench.ui.widgets import button, delayed, holder, label, row, tip, yielding

MESSAGE_MILLISECONDS = 8000
STEPS = 1000
HINT = "  Ctrl+Z undo  ·  Ctrl+J next open headword  ·  F6 next pane  ·  Ctrl+/ all shortcuts"


def describe_progress(progress: Progress) -> str:
    text = (
        f"{progress.stage}…" if progress.share is None else f"{progress.stage} {progress.share:.0%}"
    )
    if (seconds := progress.seconds_left) is None:
        return text
    return f"{text}, {f'{seconds:.0f} s' if seconds < 90 else f'{seconds / 60:.0f} min'} left"


def show_progress(bar: QProgressBar, progress: Progress) -> None:
    bar.setMaximum(0 if progress.share is None else STEPS)
    bar.setValue(round(STEPS * (progress.share or 0)))


class StatusBar(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress of the analysis")
        self.bar.setFixedWidth(140)
        self.stage = label()
        self.cancel = button("Cancel", state.builder.cancel, "quiet", "You can resume it later.")
        self.resume = button("Resume", state.builder.resume, "quiet")
        self._build = holder(row(self.bar, self.stage, self.cancel, self.resume))
        self._build.hide()
        self.message = yielding(label())
        self._hint = yielding(label(HINT, "muted"))
        self.message.hide()
        self.reviewed = label("", "muted")
        self.reviewed.setToolTip(tip("Each decision is saved as you make it; there is no Save."))
        words = holder(row(self.message, self._hint))
        self.setLayout(row(self._build, words, self.reviewed, stretch=words))
        self.setFixedHeight(self.cancel.sizeHint().height())
        self._counter = Runner(self)
        self._count_soon = delayed(self, 200, self._count)
        self._fade = delayed(self, MESSAGE_MILLISECONDS, lambda: self._say(""))
        state.said.connect(self._say)
        state.builder.changed.connect(self._show_build)
        state.decisions_changed.connect(self._follow_decisions)
        self._count_soon.start()

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self.message.setToolTip(tip(text))
        self.message.setVisible(bool(text))
        self._hint.setVisible(not text)
        if text:
            self._fade.start()

    def _show_build(self) -> None:
        builder = self.state.builder
        self._build.setVisible(builder.running or builder.resumable)
        self.bar.setVisible(builder.running)
        self.cancel.setVisible(builder.running)
        self.resume.setVisible(not builder.running)
        show_progress(self.bar, builder.progress)
        stopped = "The analysis is not finished."
        self.stage.setText(describe_progress(builder.progress) if builder.running else stopped)

    def _follow_decisions(self, keys: set[Key]) -> None:
        if not self._count_soon.isActive():
            self._count_soon.start()

    def _count(self) -> None:
        project = self.state.project
        self._counter.run(
            lambda: sum(len(project.verdicts(kind)) for kind in KINDS),
            lambda count: self.reviewed.setText(
                f"{plural(count, 'verdict')}, all saved" * bool(count)
            ),
        )
