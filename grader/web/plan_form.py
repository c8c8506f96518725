"""A quiz's plan as the builder's form. Until it is saved, the form is the only copy."""

from collections import Counter
from collections.abc import Mapping
from typing import Any
from zoneinfo import ZoneInfo

from werkzeug.datastructures import MultiDict

from grader.classroom.errors import Invalid
from grader.classroom.plans import MAX_ITEMS, WRITTEN, Entry, Plan
from grader.classroom.ready_made import PRESETS, WRITTEN_QUESTIONS
from grader.classroom.setting import new_entry_id
from grader.classroom.wording import listed
from grader.web.typed_form import WHOLE_FORM, TypedForm

TEXTS = ("title", "feedback", "counting", "room_code")
SWITCHES = ("shuffle", "follow_through", "hints", "closes_public_pages")
COUNTS = ("tries", "attempts", "mastery_streak")
SHARES = ("try_cost", "hint_cost", "late_penalty")
MOMENTS = ("opens_at", "due_at", "closes_at")
ITEM_TEXTS = ("family", "group", "prompt", "model_answer")
STEPS = {"all": True, "final": False}


class PlanForm(TypedForm):
    """Its `item` fields list the items' ids in order; each item's own start `item.ID.`."""

    def __init__(
        self, zone: ZoneInfo, saved: Plan | None, values: MultiDict[str, str] | None = None
    ) -> None:
        super().__init__(values)
        self.zone, self.saved = zone, saved
        self.item_ids = list(dict.fromkeys(self.values.getlist("item")))
        if len(self.item_ids) > MAX_ITEMS:
            raise Invalid(f"A quiz has {MAX_ITEMS} items at most.")
        if values is None and saved:
            self._show_plan(saved)
        elif values is None:
            self.use_preset("homework")

    @property
    def is_mastery(self) -> bool:
        return "mastery_streak" in self.values

    @property
    def groups(self) -> Counter[str]:
        """How many items each has."""
        return Counter(filter(None, (self.text(f"item.{each}.group") for each in self.item_ids)))

    @property
    def preset(self) -> str | None:
        """The one whose rules the form has, if any."""
        if self.is_mastery:
            return "mastery"
        rules = PlanForm(self.zone, self.saved, self.values)._rules()
        matching = (
            name
            for name, preset in PRESETS.items()
            if all((rules[rule] or 0) == (value or 0) for rule, value in preset.rules.items())
        )
        return next(matching, None)

    def use_preset(self, name: str) -> None:
        self._show_rules(PRESETS[name].rules)

    def add(self, family: str) -> str:
        """Returns the new item's id."""
        entry = Entry.model_construct(id=new_entry_id(), family=family)
        if len(self.item_ids) == MAX_ITEMS:
            self.errors[WHOLE_FORM] = f"A quiz has {MAX_ITEMS} items at most."
            return self.item_ids[-1]
        self._show_entry(entry)
        return entry.id

    def add_written(self, ready_id: str) -> str:
        item_id = self.add(WRITTEN)
        if (ready := WRITTEN_QUESTIONS.get(ready_id)) and not self.errors:
            self.values[f"item.{item_id}.prompt"] = ready.prompt
            self.values[f"item.{item_id}.model_answer"] = ready.model_answer
        return item_id

    def move(self, item_id: str, places: int) -> None:
        place = max(0, self.item_ids.index(item_id) + places)
        self.item_ids.remove(item_id)
        self.item_ids.insert(place, item_id)

    def entry(self, item_id: str) -> Entry | None:
        at = f"item.{item_id}."
        fields: dict[str, Any] = {name: self.text(at + name) for name in ITEM_TEXTS}
        fields |= {
            "id": item_id,
            "points": self.number(at + "points"),
            "set": self.pinned(item_id),
            "tolerance": self.tolerance(at + "tolerance"),
            "multiple_choice": self.values.getlist(at + "multiple_choice"),
            "steps": STEPS.get(self[at + "steps"]),
            "dropped": bool(self[at + "dropped"]),
        }
        return self.validated(Entry, fields, at)

    def pinned(self, item_id: str) -> dict[str, str]:
        at = f"item.{item_id}.set."
        named = (name for name in self.values if name.startswith(at))
        return {name.removeprefix(at): text for name in named if (text := self.text(name))}

    def plan(self) -> Plan | None:
        """None if anything is at fault, which `errors` then names."""
        entries = [entry for item_id in self.item_ids if (entry := self.entry(item_id))]
        for group in self.groups:
            if f"picks.{group}" not in self.values:
                self.errors[f"picks.{group}"] = "Say how many of this group each student gets."
        if not self.item_ids:
            self.errors["items"] = "Add at least one item."
        if self.is_mastery and not self.text("mastery_streak"):
            self.errors["mastery_streak"] = "Fill this in."
        counts = {group: self.number(f"picks.{group}") for group in self.groups}
        picks = {group: count for group, count in counts.items() if count is not None}
        if len(entries) < len(self.item_ids) or not entries:
            # A stand-in, so that the other fields' faults are found in the same pass.
            entries, picks = [Entry(family="any")], {}
        return self.validated(Plan, self._rules() | {"items": entries, "picks": picks})

    def _rules(self) -> dict[str, Any]:
        return {
            **{name: self.text(name) for name in TEXTS},
            **{name: bool(self[name]) for name in SWITCHES},
            **{name: self.number(name) for name in COUNTS},
            **{name: self.share(name) for name in SHARES},
            **{n: self.moment(n, self.zone, getattr(self.saved, n, None)) for n in MOMENTS},
            "time_limit_s": self.seconds("time_limit_s") or None,
            "tolerance": self.tolerance("tolerance"),
        }

    def _show_plan(self, plan: Plan) -> None:
        self._show_rules(dict(plan))
        self.show_tolerance("tolerance", plan.tolerance)
        for entry in plan.items:
            self._show_entry(entry)
        for group in self.groups:
            self.show_number(f"picks.{group}", plan.picks.get(group))

    def _show_rules(self, rules: Mapping[str, Any]) -> None:
        for name, value in rules.items():
            if name in SHARES:
                self.show_share(name, value)
            elif name in MOMENTS:
                self.show_moment(name, value, self.zone)
            elif name == "time_limit_s":
                self.show_seconds(name, value)
            elif name in (*TEXTS, *SWITCHES, *COUNTS):
                self.values[name] = str(value or "")
        if not rules["mastery_streak"]:
            self.values.poplist("mastery_streak")

    def _show_entry(self, entry: Entry) -> None:
        at = f"item.{entry.id}."
        self.item_ids.append(entry.id)
        for name in ITEM_TEXTS:
            self.values[at + name] = getattr(entry, name) or ""
        for name, value in entry.pinned.items():
            self.values[f"{at}set.{name}"] = listed(value)
        self.show_number(at + "points", entry.points)
        self.show_tolerance(at + "tolerance", entry.tolerance)
        self.values.setlist(at + "multiple_choice", entry.multiple_choice)
        self.values[at + "steps"] = next((k for k, v in STEPS.items() if v is entry.steps), "")
        self.values[at + "dropped"] = "on" if entry.dropped else ""
