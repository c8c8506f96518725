"""`ravine families`: the catalogue."""

import json

import click

from problems.catalogue import TOPICS, families


@click.command("families")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def command(as_json: bool) -> None:
    """List the families of problems, with the parameters that can be pinned."""
    listed = [
        {
            "id": family.id,
            "title": family.title,
            "topic": family.topic,
            "summary": family.summary,
            "parameters": [parameter.name for parameter in family.parameters],
        }
        for family in families().values()
    ]
    if as_json:
        click.echo(json.dumps(listed))
        return
    width = max(map(len, families()))
    for topic, title in TOPICS.items():
        click.secho(title, bold=True)
        for family in (each for each in listed if each["topic"] == topic):
            click.echo(f"  {family['id']:{width}}  {family['title']}", nl=False)
            click.secho(f"  ({', '.join(family['parameters'])})", dim=True)
