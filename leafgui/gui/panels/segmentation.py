"""The choice of segmentation method, and its settings."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from leafgui.core.parameters import Parameter, Value, with_values
from leafgui.core.segmentation.method import Histogram
from leafgui.core.work.recipe import METHODS, Recipe
from leafgui.gui.context import AppContext
from leafgui.gui.panels.histogram import HistogramView
from leafgui.gui.panels.method import MethodPart
from leafgui.gui.widgets.basic import button, captioned, column, combo, holding, row
from leafgui.gui.widgets.forms import ParameterForm


class SegmentationPanel(MethodPart):
    """`edit` is as `Pictures.edit_recipe`. A workspace gives its own to preview a drag."""

    def __init__(
        self, context: AppContext, edit: Callable[[str, Recipe, Hashable], None] | None = None
    ) -> None:
        super().__init__()
        self._pictures = context.pictures
        self._edit = edit or context.pictures.edit_recipe
        self._histogram: Histogram | None = None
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
        context.worklog.changed.connect(self._refresh)
        context.pictures.current_changed.connect(self._refresh)
        self._refresh()

    def show_histogram(self, histogram: Histogram | None) -> None:
        if histogram is not self._histogram:
            self._histogram = histogram
            self._refresh()

    def _described(self, recipe: Recipe) -> tuple[str, tuple[Parameter, ...]]:
        """What the recipe's method does, and the settings to offer."""
        return METHODS[recipe.method].summary, recipe.parameters

    def _refresh(self) -> None:
        recipe, histogram = self._pictures.recipe, self._histogram
        summary, parameters = self._described(recipe)
        self.setEnabled(self._pictures.loaded is not None)
        self.method.setCurrentIndex(self.method.findData(recipe.method))
        self.method.setToolTip(summary)
        self.set_choice(METHODS[recipe.method].title)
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
        recipe = self._pictures.recipe.with_method(self.method.currentData())
        self._edit("segmentation", recipe, None)

    def _set(self, key: str, value: Value) -> None:
        self._edit(key, self._pictures.recipe.with_setting(key, value), key)

    def _apply_to_all(self) -> None:
        recipe = self._pictures.recipe
        self._pictures.edit_recipes(
            self._pictures.pages, "segmentation", method=recipe.method, settings=recipe.settings
        )
