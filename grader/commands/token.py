"""`ravine token`"""

import click

from config import Settings
from grader.classroom import tokens
from grader.classroom.access import SERVER
from grader.classroom.fields import validated
from grader.commands.database import open_school


@click.group("token")
def command() -> None:
    """Manage server-wide API tokens."""


@command.command()
@click.argument("name")
@click.option("--read-only", is_flag=True, help="The token can read, and change nothing.")
@click.pass_obj
def create(settings: Settings, name: str, read_only: bool) -> None:
    """Print a new token. It cannot be shown again."""
    token = validated(tokens.NewToken, {"name": name, "read_only": read_only})
    with open_school(settings) as school:
        click.echo(tokens.create_server_wide(school, token))


@command.command("list")
@click.pass_obj
def list_tokens(settings: Settings) -> None:
    """List the tokens' ids and names."""
    with open_school(settings) as school:
        for token in tokens.in_course(school, SERVER, None):
            click.echo(f"{token.id}\t{token.created_at:%Y-%m-%d}\t{token.name}")


@command.command()
@click.argument("token_id", metavar="ID", type=click.IntRange(1, 2**31))
@click.pass_obj
def revoke(settings: Settings, token_id: int) -> None:
    """Stop a token from working."""
    with open_school(settings) as school:
        tokens.revoke(school, SERVER, None, token_id)
