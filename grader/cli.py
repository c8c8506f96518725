"""The `ravine` command. Each subcommand is imported only when it runs, so help is instant."""

from importlib import import_module
from typing import Any

import click

COMMANDS = {
    "serve": "Create or migrate the database, and serve.",
    "demo": "Serve a throwaway course with a simulated class.",
    "families": "List the families of problems.",
    "generate": "Draw items, with their solutions.",
    "verify": "Check that families' draws are fair.",
    "export": "Write a question bank for Moodle.",
    "token": "Manage server-wide API tokens.",
    "teacher": "Manage teachers' accounts.",
    "platform": "Manage LTI platforms.",
    "backup": "Copy everything to a file, while serving.",
    "restore": "Fill an empty database from a backup.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"grader.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            raise click.ClickException(error.format_message()) from None

    def invoke(self, ctx: click.Context) -> Any:
        from grader.commands.common import errors_in_one_line

        with errors_in_one_line():
            return super().invoke(ctx)


@click.group("ravine", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ravine")
@click.pass_context
def main(context: click.Context) -> None:
    """Set and mark exercises on optimization in machine learning."""
    from grader.commands.common import load_settings

    context.obj = load_settings()
