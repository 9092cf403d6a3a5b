"""What the Compare workspace shows, and the jobs that make it.

The jobs import the workflows themselves, which would stall the window on its own thread.
"""

import gc
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from leafgui import LeafguiError
from leafgui.core.task import Task
from leafgui.gui.context import AppContext
from leafgui.gui.jobs import Lane
from leafgui.storage.collection.collection import Collection
from leafgui.storage.collection.weights import (
    TunedWeights,
    forget_weights,
    has_weights,
    read_weights,
)
from leafgui.workflows.evaluate.scores import Protocol

if TYPE_CHECKING:
    from leafgui.core.evaluation.tuning import Tuning
    from leafgui.workflows.collection.browse import Contents
    from leafgui.workflows.evaluate.compare import Comparison


class CompareState(QObject):
    changed = Signal()
    tuning_changed = Signal()

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self.context = context
        self.protocol = Protocol()
        self.appearance = True
        self.contents: Contents | None = None
        self.comparison: Comparison | None = None
        self.problem = ""
        self.kept: TunedWeights | None = None
        """The collection's tuned weights; empty if they are damaged."""
        self.tunings: Sequence[Tuning] = ()
        self.tuning_problem = ""
        self._folder: Path | None = None

    @property
    def is_tuning(self) -> bool:
        return self.context.jobs.busy((self, "tune"))

    def reload(self) -> None:
        """Compare again only if the specimens or their leaf types have changed."""
        if self.context.collection != self._folder:
            self._folder = self.context.collection
            self._lose("")
        if self._folder:
            read = partial(_CollectionFacts.of, self._folder, self.contents)
            self.context.jobs.submit((self, "read"), lambda _: read(), self._loaded, self._lose)

    def set_up(self, protocol: Protocol, appearance: bool) -> None:
        self.protocol, self.appearance = protocol, appearance
        self.run()

    def run(self) -> None:
        if not self.contents:
            self.reload()
            return
        self.context.jobs.submit(
            (self, "compare"),
            partial(_compare, self.contents, self.protocol, self.appearance),
            self._show,
            partial(self._show, None),
            on_cancel=lambda: self._show(None, "Stopped. The leaves described so far are kept."),
            lane=Lane.LONG,
        )
        self._show(None)

    def start_afresh(self) -> None:
        """Drop the scores, so that the next `reload` compares again."""
        self._lose("")

    def cancel(self) -> None:
        self.context.jobs.cancel((self, "compare"))

    def tune(self) -> None:
        if not (self.comparison and self.contents):
            return
        from leafgui.workflows.evaluate.compare import COMPARED, keep_tunings, tune_weights

        collection, jobs = self.contents.collection, self.context.jobs

        def keep(tunings: list["Tuning"]) -> None:
            self._show_tunings(tunings)
            jobs.write(lambda _: keep_tunings(collection, tunings), self._announce, Lane.SAVING)

        jobs.submit(
            (self, "tune"),
            partial(tune_weights, self.comparison.leaf_set, COMPARED, self.protocol.seed),
            keep,
            partial(self._show_tunings, ()),
            on_cancel=self.tuning_changed.emit,
            lane=Lane.LONG,
        )
        self._show_tunings(())

    def forget(self) -> None:
        if self.contents:
            collection = self.contents.collection
            self._show_tunings(())
            self.context.jobs.write(
                lambda _: forget_weights(collection), self._announce, Lane.SAVING
            )

    def _announce(self, _: None) -> None:
        self.context.collection_changed.emit()

    def _loaded(self, reading: "_CollectionFacts") -> None:
        self.kept, self.tuning_problem = reading.weights, reading.weights_problem
        if reading.differs:
            self.context.jobs.cancel((self, "tune"))
            self.contents, self.tunings = reading.contents, ()
            self.run()
        self.tuning_changed.emit()

    def _lose(self, problem: str) -> None:
        self.contents = self.kept = None
        for purpose in ("read", "compare", "tune"):
            self.context.jobs.cancel((self, purpose))
        self._show_tunings(())
        self._show(None, problem)

    def _show(self, comparison: "Comparison | None", problem: str = "") -> None:
        self.comparison, self.problem = comparison, problem
        self.changed.emit()

    def _show_tunings(self, tunings: Sequence["Tuning"], problem: str = "") -> None:
        self.tunings, self.tuning_problem = tunings, problem
        self.tuning_changed.emit()


@dataclass(frozen=True)
class _CollectionFacts:
    contents: "Contents"
    differs: bool
    weights: TunedWeights | None
    weights_problem: str

    @classmethod
    def of(cls, folder: Path, old: "Contents | None") -> "_CollectionFacts":
        from leafgui.workflows.collection.browse import Contents

        new = Contents.read(folder)
        differs = not old or (old.specimens, old.leaf_types) != (new.specimens, new.leaf_types)
        return cls(new, differs, *_weights_of(new.collection))


def _weights_of(collection: Collection) -> tuple[TunedWeights | None, str]:
    try:
        return read_weights(collection) if has_weights(collection) else None, ""
    except LeafguiError as error:
        return {}, str(error)


@cache
def _warm_up() -> None:
    """Load the figures, and keep the collector from walking matplotlib, which stalls the window."""
    gc.freeze()  # The import itself sets off a full collection.
    import matplotlib.backends.backend_agg
    import matplotlib.figure  # noqa: F401

    import leafgui.workflows.evaluate.report  # noqa: F401

    gc.freeze()


def _compare(
    contents: "Contents", protocol: Protocol, appearance: bool, task: Task
) -> "Comparison":
    from leafgui.workflows.evaluate.compare import compare_all

    _warm_up()
    return compare_all(contents.collection, contents.specimens, protocol, appearance, task)
