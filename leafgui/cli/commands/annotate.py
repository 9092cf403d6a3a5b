"""`leafgui annotate`."""

from collections.abc import Sequence
from pathlib import Path

import click

from leafgui.cli import options
from leafgui.cli.console import Console
from leafgui.core.keywords.regions import OBJECTS
from leafgui.workflows.annotate.annotate import LEAF_PAGE, Annotator
from leafgui.workflows.annotate.pages import annotate_pages, words_of
from leafgui.workflows.annotate.vocabulary import ETH_80, KEYWORD_DESCRIPTORS
from leafgui.workflows.pages.records import Record
from leafgui.workflows.pages.saved_work import WorkSource


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option(
    "--vocabulary",
    default=LEAF_PAGE,
    metavar="NAME|FILE",
    help=f"{LEAF_PAGE}, {OBJECTS}, {ETH_80} or a file.",
)
@click.option(
    "--descriptor",
    type=click.Choice(list(KEYWORD_DESCRIPTORS), case_sensitive=False),
    help="What keywords are judged by. By default, the vocabulary's first.",
)
@options.as_json
@click.option("--out", type=options.PATH, help="Write a .csv table with a row for each region.")
@click.option("--labelme", type=options.PATH, help="Write LabelMe files to this folder.")
def annotate(
    paths: Sequence[str],
    vocabulary: str,
    descriptor: str | None,
    as_json: bool,
    out: Path | None,
    labelme: Path | None,
) -> None:
    """Give keywords to the regions of pictures."""
    if out and out.suffix.lower() != ".csv":
        raise click.BadParameter("the file's name must end in .csv.", param_hint="--out")
    with Console() as console:
        annotator, given = Annotator(vocabulary, descriptor), console.pages(paths)
        pages, task = list(given), console.task
        for done in annotate_pages(pages, annotator, WorkSource(saved=False), task, labelme, out):
            console.problems([done.error])
            file, regions = given[done.page], done.value or []
            if as_json:
                where = {"file": file, "page": done.page.number}
                console.json({**where, "error": done.error, "regions": regions})
            elif not (out or done.error):
                console.say(str(done.page))
                for number, region in enumerate(regions, 1):
                    console.say(f"  {number}: {', '.join(words_of(region)) or _refusal(region)}")


def _refusal(region: Record) -> str:
    guesses = region["guesses"]
    return f"no keyword (perhaps {', '.join(guesses[0]['words'])})" if guesses else "no keyword"
