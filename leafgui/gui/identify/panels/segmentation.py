"""The choice of segmentation method, and its settings."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from leafgui.core.parameters import Value, with_values
from leafgui.core.work.recipe import METHODS
from leafgui.gui.identify.panels.histogram import HistogramView
from leafgui.gui.identify.state import IdentifyState
from leafgui.gui.widgets.basic import button, captioned, column, combo, holding, row
from leafgui.gui.widgets.forms import ParameterForm


class SegmentationPanel(QWidget):
    def __init__(self, state: IdentifyState) -> None:
        super().__init__()
        self._state = state
        self.method = combo("Segmentation", ((key, m.title) for key, m in METHODS.items()))
        self.method.activated.connect(self._choose_method)
        self.histogram = HistogramView()
        self.histogram.dragged.connect(lambda level: self._set("level", level))
        self.form = ParameterForm()
        self.form.changed.connect(self._set)
        self.reset = button("Reset", self._choose_method, "Return to the method’s own settings")
        self.apply_to_all = button(
            "Use for all pictures", self._apply_to_all, "Give every open picture these settings"
        )
        self._buttons = holding(row(self.reset, self.apply_to_all))
        self.setLayout(column(captioned(self.method), self.histogram, self.form, self._buttons))
        state.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        recipe, histogram = self._state.recipe, self._state.overlay.histogram
        parameters = recipe.parameters
        self.setEnabled(self._state.context.pictures.loaded is not None)
        self.method.setCurrentIndex(self.method.findData(recipe.method))
        self.method.setToolTip(METHODS[recipe.method].summary)
        if histogram:
            level = int(float(dict(recipe.settings).get("level", histogram.level) or 0))
            histogram = replace(histogram, level=level)
            parameters = with_values(parameters, {"level": level})
        self.histogram.setVisible(any(parameter.key == "level" for parameter in parameters))
        self.histogram.show_histogram(histogram)
        self.form.show_parameters(parameters)
        self._buttons.setVisible(bool(parameters))
        self.reset.setEnabled(bool(recipe.settings or recipe.seeds))

    def _choose_method(self) -> None:
        recipe = self._state.recipe.with_method(self.method.currentData())
        self._state.edit("segmentation", recipe)

    def _set(self, key: str, value: Value) -> None:
        self._state.edit(key, self._state.recipe.with_setting(key, value), slider=key)

    def _apply_to_all(self) -> None:
        recipe = self._state.recipe
        pages = self._state.context.pictures.pages
        self._state.edit_many(pages, "segmentation", method=recipe.method, settings=recipe.settings)
