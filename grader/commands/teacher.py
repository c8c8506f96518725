"""`ravine teacher`"""

import click

from config import Settings
from grader.classroom import teachers
from grader.classroom.access import SERVER
from grader.classroom.fields import validated
from grader.commands.database import open_school


@click.group("teacher")
def command() -> None:
    """Manage teachers' accounts."""


@command.command("list")
@click.pass_obj
def list_teachers(settings: Settings) -> None:
    """List the accounts' e-mail addresses and names."""
    with open_school(settings) as school:
        for account in teachers.everyone(school, SERVER):
            role = "administrator" if account.is_admin else "teacher"
            click.echo(f"{account.email or '(through an LMS)'}\t{account.name}\t{role}")


@command.command("reset-password")
@click.argument("email")
@click.password_option(prompt="New password", help="Asked for, unseen, if it is not given.")
@click.pass_obj
def reset_password(settings: Settings, email: str, password: str) -> None:
    """Set a teacher's password, and sign them out everywhere."""
    new = validated(teachers.NewPassword, {"password": password})
    with open_school(settings) as school:
        teachers.set_password(school, email, new)
    click.echo(f"The password of {email} is changed.")
