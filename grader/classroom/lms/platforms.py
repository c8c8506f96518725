"""Registering the platforms that may launch Ravine, frame it and be called by it."""

from datetime import timedelta
from typing import Annotated, Any

from pydantic import AfterValidator, Field, StringConstraints
from sqlalchemy import Connection, delete, insert, select, update

from grader.classroom import links
from grader.classroom.access import Actor
from grader.classroom.errors import Forbidden, Invalid, NotFound, Refused
from grader.classroom.fields import Input, Line
from grader.classroom.lms.addresses import host_origin, origin_of, secure
from grader.classroom.school import School
from grader.storage.tables.lms import contexts, deliveries, leases, line_items, platforms

INVITATION = "lti-registration"
INVITATION_LIFETIME = timedelta(days=7)

Address = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=2000), AfterValidator(secure)
]
Host = Annotated[Line, AfterValidator(host_origin)]


class Registration(Input):
    issuer: Line
    client_id: Line
    deployment_ids: list[Line] = Field(
        [], max_length=1000, description="If empty, the first instructor's launch supplies one."
    )
    auth_url: Address
    token_url: Address
    jwks_url: Address
    audience: Line | None = Field(None, description="Of token requests, if not `token_url`.")
    hosts: list[Host] = Field(
        [], max_length=20, description="Further hosts that frame Ravine or take its scores."
    )


class Platform(Registration):
    id: int

    @property
    def origins(self) -> list[str]:
        return _origins(self)


class Invitation(Input):
    host: Host = Field(description="The address at which people open the LMS.")


def add(school: School, actor: Actor, registration: Registration) -> Platform:
    """Registering a client again replaces its addresses, and adds deployments and hosts."""
    require_administrator(actor)
    same = select(platforms).filter_by(issuer=registration.issuer, client_id=registration.client_id)
    with school.database.write() as connection:
        if known := connection.execute(same).first():
            widened = {
                "deployment_ids": _joined(known.deployment_ids, registration.deployment_ids),
                "hosts": _joined(known.hosts, registration.hosts),
                "audience": registration.audience or known.audience,
            }
            return change(school, actor, known.id, registration.model_copy(update=widened))
        added = insert(platforms).values(registration.model_dump()).returning(platforms.c.id)
        platform_id = connection.execute(added).scalar_one()
        lease = {"platform_id": platform_id, "holder": "", "free_at": school.now()}
        connection.execute(insert(leases), lease)
        return load(connection, platform_id)


def change(school: School, actor: Actor, platform_id: int, registration: Registration) -> Platform:
    """Scores that did not get through are tried again, since this may be what they lacked."""
    require_administrator(actor)
    its_items = select(line_items.c.id).join(contexts).where(contexts.c.platform_id == platform_id)
    stuck = update(deliveries).where(
        deliveries.c.line_item_id.in_(its_items), deliveries.c.state.in_(("pending", "refused"))
    )
    with school.database.write() as connection:
        before = load(connection, platform_id)
        if (before.issuer, before.client_id) != (registration.issuer, registration.client_id):
            raise Refused("Another issuer or client id is another platform. Add it as one.")
        connection.execute(update(platforms).filter_by(id=platform_id), registration.model_dump())
        connection.execute(stuck, {"state": "pending", "due_at": school.now(), "failures": 0})
        return load(connection, platform_id)


def remove(school: School, actor: Actor, platform_id: int) -> None:
    """Its courses stay, with their students and scores, but are no longer tied to it."""
    require_administrator(actor)
    with school.database.write() as connection:
        if not connection.execute(delete(platforms).filter_by(id=platform_id)).rowcount:
            raise NotFound("platform")


def listed(school: School, actor: Actor) -> list[Platform]:
    require_administrator(actor)
    with school.database.read() as connection:
        rows = connection.execute(select(platforms).order_by(platforms.c.id)).mappings()
        return [Platform.model_construct(**row) for row in rows]


def get(school: School, actor: Actor, platform_id: int) -> Platform:
    require_administrator(actor)
    with school.database.read() as connection:
        return load(connection, platform_id)


def load(connection: Connection, platform_id: int) -> Platform:
    if row := connection.execute(select(platforms).filter_by(id=platform_id)).mappings().first():
        return Platform.model_construct(**row)
    raise NotFound("platform")


def identify(school: School, issuer: str, client_id: str, deployment_id: str) -> Platform:
    """The platform that a login speaks for. Only the issuer need be given."""
    with school.database.read() as connection:
        rows = connection.execute(select(platforms).filter_by(issuer=issuer)).mappings().all()
    found = [row for row in rows if client_id in ("", row["client_id"])]
    if len(found) > 1:
        found = [row for row in found if deployment_id in row["deployment_ids"]]
        if len(found) != 1:
            raise Invalid("This LMS is registered more than once, and did not send its client id.")
    if not found:
        client = f", client id {client_id}" if client_id else ""
        raise Forbidden(
            f"This LMS is not registered with Ravine (issuer {issuer}{client}). "
            "Whoever runs this server can add it."
        )
    return Platform.model_construct(**found[0])


_ADDRESSES = select(
    *(platforms.c[name] for name in ("issuer", "auth_url", "token_url", "jwks_url", "hosts"))
)


def framing_origins(school: School) -> list[str]:
    with school.database.read() as connection:
        rows = connection.execute(_ADDRESSES).all()
    return sorted({origin for row in rows for origin in _origins(row)})


def invite(school: School, actor: Actor, invitation: Invitation) -> str:
    """The token of a link with which one platform can register itself."""
    require_administrator(actor)
    return links.issue(school, INVITATION, INVITATION_LIFETIME, host=invitation.host)


def require_administrator(actor: Actor) -> None:
    if not actor.runs_server:
        raise Forbidden("Only the server's administrator manages platforms.")


def _origins(platform: Any) -> list[str]:
    urls = [platform.issuer, platform.auth_url, platform.token_url, platform.jwks_url]
    return _joined([origin for url in urls if (origin := origin_of(url))], platform.hosts)


def _joined(first: list[str], second: list[str]) -> list[str]:
    return list(dict.fromkeys([*first, *second]))
