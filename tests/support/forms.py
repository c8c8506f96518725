"""A page's form, filled in and sent as a browser without JavaScript would."""

from html import unescape
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict


class Form(HTMLParser):
    """The fields of every form in the page's `main` whose id, if one is given, matches."""

    def __init__(self, client, reply, form_id=None):
        super().__init__()
        self.client, self.form_id = client, form_id
        self._read(reply)

    def press(self, fields=None, **named):
        """Post with these fields changed. The form becomes the one in the reply."""
        sent = self.fields.copy()
        for name, value in ((fields or {}) | named).items():
            sent.setlist(name, value if isinstance(value, list) else [value])
        reply = self.client.submit(self.url, sent)
        self._read(reply)
        return reply

    def _read(self, reply):
        self.url, self.text = reply.request.full_path, unescape(reply.text)
        self.fields, self._is_inside, self._select, self._textarea = MultiDict(), False, None, None
        self.feed(reply.text.partition("<main")[2])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._is_inside = self.form_id in (None, given.get("id"))
        elif not self._is_inside:
            return
        elif tag == "select":
            self._select = given["name"]
        elif tag == "textarea":
            self._textarea = given["name"]
        elif tag == "option" and ("selected" in given or self._select not in self.fields):
            self.fields[self._select] = given["value"]
        elif tag == "input" and (given["type"] not in ("checkbox", "radio") or "checked" in given):
            self.fields.add(given["name"], given.get("value", ""))

    def handle_data(self, data):
        if self._textarea:
            self.fields[self._textarea], self._textarea = data.removeprefix("\n"), None
