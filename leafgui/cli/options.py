"""Options that several commands share."""

import functools
import math
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from leafgui import LeafguiError
from leafgui.core.arrays import Point
from leafgui.core.parameters import Parameter, with_values
from leafgui.core.scale import Calibration, DotSquare, Dpi, KnownArea
from leafgui.core.work.recipe import DEFAULT_METHOD, METHODS, Recipe

PATH = click.Path(path_type=Path)
_SIZE = click.FloatRange(0.1, 1_000_000)


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise ValueError(f"{text} is not a regular expression: {error}.") from error


def _point(text: str) -> Point:
    try:
        x, y = map(float, text.split(","))
    except ValueError as error:
        raise ValueError(f"{text} is not a point. Give two numbers, as in 640,480.") from error
    return x, y


clicks = click.option(
    "--click",
    "clicks",
    type=_point,
    multiple=True,
    metavar="X,Y",
    help="Take only the object at this point, in pixels from the top left. Repeat it for more.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
group_by = click.option(
    "--group-by",
    type=_pattern,
    metavar="REGEX",
    help="Take the plant or object from each file's name, to keep it on one side of a split.",
)
sample_by = click.option(
    "--sample-by",
    type=_pattern,
    metavar="REGEX",
    help="Take the sample's id from each file's name: the first group, or the whole match.",
)
saved = click.option(
    "--saved/--no-saved",
    default=None,
    help="The window's corrections, scales and names are used unless --no-saved is given."
    " With --saved they also overrule --dpi, --method and --set.",
)


def recipe_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of a recipe, and pass it the `recipe`."""

    @click.option(
        "--method",
        type=click.Choice(list(METHODS)),
        default=DEFAULT_METHOD,
        help="How leaves are found.",
    )
    @click.option("--set", "pairs", multiple=True, metavar="KEY=VALUE", help="Set up the method.")
    @click.option("--dpi", type=click.FloatRange(1, 100_000), help="The pictures' true resolution.")
    @click.option("--dots", type=_SIZE, metavar="MM", help="The side of a square of four dots.")
    @click.option(
        "--known-area", type=_SIZE, metavar="MM2", help="The area of a square or disc on each page."
    )
    @click.option("--keep-stalks", is_flag=True, help="Describe each leaf with its stalk.")
    @functools.wraps(command)
    def with_recipe(method: str, pairs: Sequence[str], keep_stalks: bool, **rest: Any) -> None:
        calibration = _calibration(rest.pop("dpi"), rest.pop("dots"), rest.pop("known_area"))
        settings = parse_settings("--set", pairs, METHODS[method].parameters)
        recipe = Recipe(
            method,
            tuple(settings.items()),
            keep_stalks=keep_stalks,
            calibration=calibration,
        )
        command(recipe=recipe, **rest)

    return with_recipe


def _calibration(dpi: float | None, dots: float | None, area: float | None) -> Calibration | None:
    ways = ("--dpi", Dpi, dpi), ("--dots", DotSquare, dots), ("--known-area", KnownArea, area)
    given = [(option, kind, size) for option, kind, size in ways if size is not None]
    if not given:
        return None
    (option, kind, size), *others = given
    if others:
        raise click.UsageError("Give only one of --dpi, --dots and --known-area.")
    if math.isnan(size):
        raise click.BadParameter("must be a number.", param_hint=option)
    calibration: Calibration = kind(size)
    return calibration


def parse_settings(
    option: str, pairs: Iterable[str], parameters: Sequence[Parameter]
) -> dict[str, str]:
    settings = {key: value for key, _, value in (pair.partition("=") for pair in pairs)}
    known = list(dict.fromkeys(parameter.key for parameter in parameters))
    if unknown := settings.keys() - known:
        message = f"{min(unknown)} is not a setting here. There are: {', '.join(known) or 'none'}."
        raise click.BadParameter(message, param_hint=option)
    try:
        with_values(parameters, settings)
    except LeafguiError as error:
        raise click.BadParameter(str(error), param_hint=option) from error
    return settings
