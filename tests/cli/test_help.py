import click

from leafgui.cli.main import cli


def options_of(command):
    yield from (each for each in command.params if isinstance(each, click.Option))
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from options_of(command.get_command(None, name))


def test_every_option_says_what_it_is_for():
    options = list(options_of(cli))
    assert len(options) > 100
    assert [option.opts for option in options if not option.help] == []
