"""Where the scale came from, and the ways to set it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from leafgui import LeafguiError
from leafgui.core.analysis import Analysis
from leafgui.core.arrays import Point
from leafgui.core.geometry.outline import centroid
from leafgui.core.geometry.region import region_at
from leafgui.core.picture import ResolutionTag
from leafgui.core.scale import Calibration, DotSquare, Dpi, KnownArea, KnownLine, Sought
from leafgui.gui.canvas.gestures import Clicks, Line, Polyline
from leafgui.gui.canvas.stage import Stage
from leafgui.gui.context import AppContext
from leafgui.gui.panels import scale_dialogs
from leafgui.gui.widgets import theme
from leafgui.gui.widgets.basic import action, button, column, plain_tip, row
from leafgui.gui.widgets.icons import icon
from leafgui.gui.widgets.section import ElidedLabel
from leafgui.gui.widgets.theme import Tone
from leafgui.storage.work.keys import Pixels
from leafgui.workflows.pages.pages import Page
from leafgui.workflows.pages.shared_scale import ScaleEffect, SharedScale

_LARGEST_DOT_SHARE = 0.03  # Of the picture's longer side.


class ScalePanel(QWidget):
    """Adds the Ruler and Corners tools to `stage`. Corners snap to the dots of the `analysis`.

    `above` is what the scale is for, such as a leaf's size.
    """

    def __init__(
        self,
        context: AppContext,
        stage: Stage,
        analysis: Callable[[], Analysis | None] = lambda: None,
        above: Sequence[QWidget] = (),
    ) -> None:
        super().__init__()
        self._context, self._analysis = context, analysis
        self._select_tool = stage.tools.actions()[0]
        self.source = ElidedLabel()
        self.source.setAccessibleName("Scale")
        self.offer = button(
            "",
            self._believe_tag,
            "The file gives this resolution. It is a true scale only if it is a scan. "
            "It is used for every open picture of this size that gives the same",
        )
        stage.start_tool_group()
        line = stage.add_tool(
            "Ruler", "R", "Drag along something of known length", Line(self._line), icon="ruler"
        )
        corners = stage.add_tool(
            "Corners",
            "Q",
            "Click the four corners of a rectangle of known size, such as the paper",
            Clicks(4, self._rectangle, self._snap_to_dot),
            icon="vector-square",
        )
        self.for_all = action(self, "Use this scale for &all pictures", lambda: self._share(False))
        self.for_selected = action(
            self, "Use it for the &selected pictures", lambda: self._share(True)
        )
        self._forget = action(self, "For&get my scale", lambda: self._set(lambda: None))
        self.menu = QMenu("&Scale", self)
        self.menu.addAction("Find &four dots on every picture…", self._seek_dots)
        self.menu.addAction("Find an &object of known area on every picture…", self._seek_object)
        self.menu.addSeparator()
        self.menu.addAction("Type a &dpi…", self._type_dpi)
        self.menu.addAction("Drag a &line of known length", line.trigger)
        self.menu.addAction("Mark the &corners of a rectangle", corners.trigger)
        self.menu.addSeparator()
        self.menu.addActions([self.for_all, self.for_selected, self._forget])
        setter = QPushButton(icon("ruler"), "Scale")
        setter.setMenu(self.menu)
        setter.setAccessibleName("Set the scale")
        setter.setToolTip("Without a scale, sizes are in pixels")
        layout = row(column(*above, self.source, spacing=0), setter, spacing=theme.GAP)
        layout.setStretch(0, 1)
        self.setLayout(column(layout, self.offer, spacing=theme.TIGHT))
        context.scale.changed.connect(self._refresh)
        self._refresh()

    def _tag(self) -> ResolutionTag | None:
        loaded = self._context.pictures.loaded
        return loaded.picture.tag if loaded else None

    def _calibration(self) -> Calibration | None:
        tag = self._tag()
        believed = Dpi(tag.dpi) if tag and tag.from_scanner else None
        return self._context.pictures.recipe.calibration or believed

    def _refresh(self) -> None:
        loaded, tag, own = (
            self._context.pictures.loaded,
            self._tag(),
            self._context.pictures.recipe.calibration,
        )
        scale = self._context.scale.reading.scale
        self.setEnabled(loaded is not None)
        self.source.setText(scale.source if scale else "No scale: sizes are in pixels")
        self.source.setToolTip(plain_tip(self.source.text()))
        self.offer.setVisible(tag is not None and scale is None)
        self.offer.setText(f"It is a scan: use the file’s {tag.dpi:.0f} dpi" if tag else "")
        self.for_all.setEnabled(self._calibration() is not None)
        self.for_selected.setEnabled(self.for_all.isEnabled())
        self._forget.setEnabled(own is not None)

    def _set(self, make: Callable[[], Calibration | None]) -> None:
        try:
            self._context.pictures.edit_recipe(
                "scale", replace(self._context.pictures.recipe, calibration=make())
            )
        except LeafguiError as error:
            self._context.noticed.emit(str(error))
        else:
            self._select_tool.trigger()

    def _share(self, selected_only: bool) -> None:
        pictures = self._context.pictures
        if pictures.loaded and (calibration := self._calibration()):
            sharing = SharedScale(
                calibration, pictures.loaded.key.pixels(), replacing=selected_only
            )
            pages = pictures.selected if selected_only else pictures.pages
            self._spread(sharing, pictures.loaded.page, pages)

    def _believe_tag(self) -> None:
        pictures = self._context.pictures
        if pictures.loaded and (tag := self._tag()):
            sharing = SharedScale(Dpi(round(tag.dpi, 1)), pictures.loaded.key.pixels(), by_tag=True)
            self._spread(sharing, pictures.loaded.page, pictures.pages)

    def _spread(self, sharing: SharedScale, page: Page, pages: Sequence[Page]) -> None:
        context, pages = self._context, list(pages)

        def edit(known: Mapping[Page, Pixels]) -> None:
            fates = {
                each: sharing.fate(known.get(each), context.worklog[each].recipe.calibration)
                for each in pages
            }
            if fates.get(page) is ScaleEffect.OWN and isinstance(sharing.calibration, Sought):
                fates[page] = ScaleEffect.REPLACED  # It was asked for on this very picture.
            changing = [
                each
                for each, fate in fates.items()
                if fate in (ScaleEffect.GIVEN, ScaleEffect.REPLACED)
            ]
            context.worklog.edit_recipes(page, "scale", changing, calibration=sharing.calibration)
            if pages != [page]:
                left_alone = {fates[each] for each in fates.keys() - changing} - {ScaleEffect.SAME}
                # A tag speaks only for the pictures that have it, so the rest are no surprise.
                tone = Tone.DOUBT if left_alone and not sharing.by_tag else Tone.SUCCESS
                undo = ("Undo", context.worklog.undoer(page)) if changing else None
                context.notify(sharing.report(fates), tone, undo)

        context.worklog.once_known(pages, page, edit)

    def _seek_dots(self) -> None:
        if side_mm := scale_dialogs.ask_side_mm(self):
            self._seek(DotSquare(side_mm))

    def _seek_object(self) -> None:
        if area_mm2 := scale_dialogs.ask_area_mm2(self):
            self._seek(KnownArea(area_mm2))

    def _seek(self, sought: Sought) -> None:
        pictures = self._context.pictures
        if loaded := pictures.loaded:
            self._spread(SharedScale(sought, loaded.key.pixels()), loaded.page, pictures.pages)

    def _type_dpi(self) -> None:
        if dpi := scale_dialogs.ask_dpi(self):
            self._set(lambda: Dpi(dpi))

    def _line(self, start: Point, end: Point) -> None:
        if start != end and (length_mm := scale_dialogs.ask_length_mm(self)):
            self._set(lambda: KnownLine(start, end, length_mm))

    def _rectangle(self, corners: Polyline) -> None:
        if loaded := self._context.pictures.loaded:
            own = self._context.pictures.recipe.calibration  # It stays if the user cancels.
            self._set(lambda: scale_dialogs.ask_rectangle(self, corners, loaded.picture) or own)

    def _snap_to_dot(self, point: Point) -> Point:
        analysis, loaded = self._analysis(), self._context.pictures.loaded
        if not analysis or not loaded:
            return point
        largest_px = _LARGEST_DOT_SHARE * max(loaded.picture.rgb.shape)
        regions = (reject.region for reject in analysis.segmentation.rejects)
        dot = region_at([r for r in regions if max(r.mask.shape) <= largest_px], point)
        return tuple(centroid(dot.outline).tolist()) if dot else point
