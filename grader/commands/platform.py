"""`ravine platform`"""

from typing import Any

import click

from config import Settings
from grader.classroom.access import SERVER
from grader.classroom.fields import validated
from grader.classroom.lms import keys, platforms
from grader.commands.database import open_school


@click.group("platform")
def command() -> None:
    """Manage LTI platforms."""


@command.command()
@click.option("--issuer", required=True)
@click.option("--client-id", required=True)
@click.option("--deployment-id", "deployment_ids", multiple=True, required=True, help="Repeatable.")
@click.option("--auth-url", required=True, help="Its OpenID authorization endpoint.")
@click.option("--token-url", required=True, help="Its OAuth 2 token endpoint.")
@click.option("--jwks-url", required=True, help="Its public key set.")
@click.option("--host", "hosts", multiple=True, help="A further host of the LMS. Repeatable.")
@click.option("--audience", help="Of token requests, if not the token URL (Brightspace).")
@click.pass_obj
def add(settings: Settings, /, **given: Any) -> None:
    """Register a platform, or add deployments and hosts to one."""
    registration = validated(platforms.Registration, given)
    with open_school(settings) as school:
        platform = platforms.add(school, SERVER, registration)
    click.echo(f"Registered platform {platform.id}, at {', '.join(platform.origins)}.")


@command.command("list")
@click.pass_obj
def list_platforms(settings: Settings) -> None:
    """List the platforms' ids, issuers, client ids and deployments."""
    with open_school(settings) as school:
        for each in platforms.listed(school, SERVER):
            click.echo(
                f"{each.id}\t{each.issuer}\t{each.client_id}\t{' '.join(each.deployment_ids)}"
            )


@command.command()
@click.argument("platform_id", metavar="ID", type=click.IntRange(1, 2**31))
@click.pass_obj
def remove(settings: Settings, platform_id: int) -> None:
    """Remove a platform. Its courses stay, untied."""
    with open_school(settings) as school:
        platforms.remove(school, SERVER, platform_id)


@command.command("rotate-key")
@click.pass_obj
def rotate_key(settings: Settings) -> None:
    """Sign with Ravine's next key from now on."""
    with open_school(settings) as school:
        keys.rotate(school, SERVER)
