"""An LMS on loopback, whose tokens and services are those of the `lti1p3platform` library.

Everyone named here is made up.
"""

import re
import secrets
import threading
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from html import escape
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from flask import Flask, jsonify, request
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import AssignmentsGradesService, NamesRoleProvisioningService
from werkzeug.serving import make_server

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
LEARNER, INSTRUCTOR = f"{ROLE}#Learner", f"{ROLE}#Instructor"
ASSISTANT = f"{ROLE}/Instructor#TeachingAssistant"
PAGE_SIZE = 2

STORAGE_SCRIPT = """<script>
const stored = {};
addEventListener("message", ({data, source, origin}) => {
  if (data.subject === "org.imsglobal.lti.close") document.title = "closed";
  if (data.subject === "lti.put_data") stored[data.key] = data.value;
  const subject = data.subject + ".response";
  source.postMessage({...data, subject, value: stored[data.key]}, origin);
});
</script>"""


@cache
def key_pair(name):
    key = JWK.generate(kty="RSA", size=2048)
    return key.export_to_pem(True, None).decode(), key.export_to_pem().decode()


@cache
def loaded(private_pem):
    return load_pem_private_key(private_pem.encode(), None)


class Keys(Registration):
    """The library reads its private key again for every token, which takes 0.1 s."""

    def get_kid(self):
        return self.get_jwk(self.get_platform_public_key())["kid"]

    def get_platform_private_key(self):
        return loaded(super().get_platform_private_key())


class Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, lms):
        private, public = key_pair(lms.key_name)
        self._registration = (
            Keys()
            .set_iss(lms.url)
            .set_client_id(lms.client_id)
            .set_deployment_id("deployment-1")
            .set_oidc_login_url(f"{lms.tool_url}/lti/login")
            .set_launch_url(f"{lms.tool_url}/lti/launch")
            .set_deeplink_launch_url(f"{lms.tool_url}/lti/launch")
            .set_tool_key_set_url(f"{lms.keys_from}/lti/jwks")
            .set_platform_private_key(private)
            .set_platform_public_key(public)
        )

    def get_registration_by_params(self, **_):
        return self._registration


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class Given(Request):
    def build_metadata(self, given):
        return given


class Grades(AssignmentsGradesService):
    """As strict about timestamps as Moodle, which compares whole seconds."""

    update_lineitem = delete_lineitem = find_lineitem = get_results = None

    def update_score(self, line_item_id, score):
        history = self.lms.scores.setdefault((line_item_id, score["userId"]), [])
        if history and second_of(history[-1]) >= second_of(score):
            return UpdateScoreStatus.OLD_TIMESTAMP
        history.append(score)
        return UpdateScoreStatus.SUCCESS

    def find_lineitems(self, resource_id):
        found = [item for item in self.lms.made if item["resourceId"] == resource_id]
        return {"content": found, "has_next": False}

    def create_lineitem(self, creation_data):
        self.lms.made.append({**creation_data, "id": f"{self.lms.url}/items/made?type_id=3"})
        return self.lms.made[-1]


class Members(NamesRoleProvisioningService):
    def get_context_by_id(self):
        return Context("course-1", "OPT101", "Optimization")

    def get_member_data_page(self, page):
        return {"content": self.lms.members[page * PAGE_SIZE :][:PAGE_SIZE], "has_next": False}


def second_of(score):
    return int(datetime.fromisoformat(score["timestamp"]).timestamp())


@dataclass
class Click:
    """Someone following a link in the LMS."""

    subject: str
    quiz: object = None
    roles: tuple = (LEARNER,)
    context: str = "course-1"
    name: str | None = None
    email: str | None = None
    number: str | None = None
    graded: bool = True
    choosing: bool = False
    custom: dict = field(default_factory=dict)


class Lms:
    """It is at localhost, which is another site than Ravine's 127.0.0.1."""

    def __init__(self, tool_url, keys_from=None):
        self.keys_from = keys_from or tool_url  # it trusts no self-signed certificate
        self.tool_url, self.client_id, self.key_name = tool_url, secrets.token_hex(4), "first"
        self.clicks, self.scores = {}, {}
        self.members, self.made, self.chosen, self.registrations, self.calls = [], [], [], [], []
        self.interfere = lambda: None  # may answer a call in the service's place
        self.server = make_server("127.0.0.1", 0, self._app(), threaded=True)
        self.url = self.issuer = f"http://localhost:{self.server.port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    @property
    def registration(self):
        return {
            "issuer": self.url,
            "client_id": self.client_id,
            "deployment_ids": ["deployment-1"],
            **{f"{name}_url": f"{self.url}/{name}" for name in ("auth", "token", "jwks")},
        }

    def score(self, subject, quiz_id, context="course-1"):
        """The latest that the gradebook has taken."""
        return self.scores.get((f"{context}-{quiz_id}", subject), [None])[-1]

    def login_url(self, click):
        self.clicks[hint := secrets.token_hex(4)] = click
        login = Login(None, Configuration(lms=self))
        login.set_lti_message_hint(hint)
        return login.initiate_login(click.subject)

    def page_url(self, click, storage=False):
        """The LMS's page, with the tool in a frame."""
        url = self.login_url(click) + ("&lti_storage_target=_parent" if storage else "")
        return self.framing(url)

    def framing(self, url):
        self.clicks[name := secrets.token_hex(4)] = url
        return f"{self.url}/page/{name}"

    def authorize(self, url):
        """The form that the authorization endpoint has the browser post."""
        asked = dict(parse_qsl(urlsplit(url).query))
        click = self.clicks[asked["lti_message_hint"]]
        assert asked["login_hint"] == click.subject
        assert asked["redirect_uri"] == f"{self.tool_url}/lti/launch"
        launch = Launch(Given({"get_data": asked}), Configuration(lms=self))
        launch.set_user_data(click.subject, list(click.roles), click.name, click.email)
        launch.set_launch_context_claim(click.context, context_title=f"LMS {click.context}")
        launch.set_nrps(f"{self.url}/members")
        launch.set_extra_claims({f"{CLAIM}lis": {"person_sourcedid": click.number}})
        link = f"{click.context}-{click.quiz}"
        if click.choosing:
            launch.set_dl(f"{self.url}/chosen", extra_data={"opaque": "é"})
        else:
            launch.set_resource_link_claim(link)
            named = {"quiz": str(click.quiz)} if click.quiz else {}
            launch.set_custom_parameters_claim(named | click.custom)
            line_item = f"{self.url}/items/{link}?type_id=3" if click.graded else None
            launch.set_ags(f"{self.url}/items", line_item)
        form = launch.lti_launch()
        return {"state": form["state"], "id_token": form["id_token"]}

    def begin(self, client, click):
        return self.authorize(client.get(self.login_url(click)).headers["Location"])

    def launch(self, client, click):
        return client.post(f"{self.tool_url}/lti/launch", data=self.begin(client, click))

    def altered(self, form, changes, key_name=None):
        """Signed again with other claims; None removes one."""
        claims = jwt.decode(form["id_token"], options={"verify_signature": False}) | changes
        claims = {name: value for name, value in claims.items() if value is not None}
        key = loaded(key_pair(key_name or self.key_name)[0])
        header = jwt.get_unverified_header(form["id_token"])
        return {**form, "id_token": jwt.encode(claims, key, "RS256", header)}

    def _service(self, kind, url, **query):
        given = {"method": request.method, "headers": request.headers, "get_data": query}
        given["json"] = request.get_json(silent=True)
        service = kind(Given(given), Configuration(lms=self), f"{self.url}/{url}")
        service.lms = self
        return service

    def _app(self):
        app = Flask("lms")

        @app.before_request
        def interfere():
            if re.match("/(jwks|token|items|members)", request.path):
                self.calls.append(request.path)
                return self.interfere()
            return None

        self._add_pages(app)
        self._add_services(app)
        return app

    def _add_pages(self, app):
        @app.get("/page/<name>")
        def page(name):
            style = "border:0;width:100%;height:96vh"
            frame = f'<iframe style="{style}" src="{escape(self.clicks[name])}"></iframe>'
            return STORAGE_SCRIPT + frame

        @app.get("/auth")
        def auth():
            fields = self.authorize(request.url).items()
            inputs = "".join(f'<input type="hidden" name="{n}" value="{v}">' for n, v in fields)
            action = f"{self.tool_url}/lti/launch"
            form = f'<form method="post" action="{action}">{inputs}<button>Go</button></form>'
            return f"{form}<script>document.forms[0].submit()</script>"

        @app.post("/chosen")
        def chosen():
            configuration = Configuration(lms=self)
            configuration.validate_deeplinking_resp(request.form)
            self.chosen.append(configuration.tool_validate_and_decode(request.form["JWT"]))
            return "<h1>Link saved</h1>"

        @app.get("/openid")
        def openid():
            return {
                "issuer": self.issuer,
                "authorization_endpoint": f"{self.url}/auth",
                "token_endpoint": f"{self.url}/token",
                "jwks_uri": f"{self.url}/jwks",
                "registration_endpoint": f"{self.url}/register",
            }

        @app.post("/register")
        def register():
            assert request.headers["Authorization"] == "Bearer ticket"
            self.registrations.append(request.json)
            return {**request.json, "client_id": self.client_id}

    def _add_services(self, app):
        @app.get("/jwks")
        def jwks():
            return Configuration(lms=self).get_jwks()

        @app.post("/token")
        def token():
            configuration = Configuration(lms=self)
            claims = configuration.tool_validate_and_decode(request.form["client_assertion"])
            assert (claims["iss"], claims["sub"]) == (self.client_id, self.client_id)
            assert claims["aud"] == request.url
            return configuration.get_access_token(request.form)

        @app.post("/items/<name>/scores")
        def score(name):
            assert request.args["type_id"] == "3"
            assert request.content_type == "application/vnd.ims.lis.v1.score+json"
            grades = self._service(Grades, "items")
            reply = grades.handle_resp(grades.handle_update_score, line_item_id=name)
            return {"message": reply.message}, reply.code

        @app.route("/items", methods=["GET", "POST"])
        def items():
            grades = self._service(Grades, "items", **request.args)
            if request.method == "GET":
                return jsonify(grades.handle_get_lineitems().result["content"])
            return grades.handle_create_lineitem().result, 201

        @app.get("/members")
        def members():
            page = request.args.get("page", 0, type=int)
            reply = jsonify(
                self._service(Members, "members", page=page).handle_get_members().result
            )
            if (page + 1) * PAGE_SIZE < len(self.members):
                reply.headers["Link"] = generate_next_link(f"{self.url}/members?page={page + 1}")
            return reply
