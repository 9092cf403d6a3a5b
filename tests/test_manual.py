"""The manual agrees with itself, with the commands and with the tree."""

import re
from pathlib import Path

import click
import pytest

from leafgui.cli.main import cli
from leafgui.storage.manual import CONTENTS, anchor, manual_sections

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md"), ROOT / "resources" / "README.md"])


def options_of(command):
    for parameter in command.params:
        yield from (*parameter.opts, *parameter.secondary_opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from options_of(command.get_command(context, name))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, section in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if section:
            headings = re.findall(r"^#+ (.+)$", target.read_text("utf-8"), re.MULTILINE)
            assert section in map(anchor, headings), name


def test_the_contents_list_every_page():
    listed = {section.page for section in manual_sections()}
    assert listed | {CONTENTS} == {page.name for page in DOCS.glob("*.md")}


def test_a_picture_s_description_is_not_searched():
    [section] = [each for each in manual_sections() if each.title == "1. Open a picture"]
    assert "drawn leaves. For real leaves" in section.text


def test_every_option_that_the_manual_names_exists():
    text = "\n".join(page.read_text("utf-8") for page in PAGES if page.name != "installing.md")
    uses = re.findall(r"`--[^`]*`|^leafgui .*", text, re.MULTILINE)
    named = set(re.findall(r"--[a-z-]+", " ".join(uses)))
    assert "--dpi" in named
    assert named - {"--help", *options_of(cli)} == set()


def test_every_path_in_the_architecture_exists():
    text = (DOCS / "architecture.md").read_text("utf-8")
    paths = re.findall(r"`((?:core|storage|plots|workflows|cli|gui)/[^`]*)`", text)
    assert "core/analysis.py" in paths
    assert [path for path in paths if not (ROOT / "leafgui" / path).exists()] == []
