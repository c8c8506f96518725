"""Answering an item in the browser, as a student does."""

from playwright.sync_api import expect

from grader.marking import split_entries


def part_of(page, part_id):
    return page.locator(f'[data-part="{part_id}"]')


def box(page, part_id):
    return part_of(page, part_id).get_by_role("textbox").first


def give(page, part, typed):
    controls = part_of(page, part.id)
    if part.kind == "choice":
        controls.locator(f'[value="{typed}"]').check()
    elif part.kind == "select":
        for choice in part.choices:
            controls.locator(f'[value="{choice.id}"]').set_checked(choice.id in typed.split(","))
    else:
        entries = split_entries(typed, len(part.value)) if part.kind == "vector" else [typed]
        for place, entry in enumerate(entries):
            controls.get_by_role("textbox").nth(place).fill(entry)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_verdict(page, part_id, verdict):
    expect(part_of(page, part_id)).to_have_attribute("data-verdict", verdict)


def expect_saved(page, words="Saved"):
    expect(page.locator(".save-state")).to_have_text(words, timeout=20_000)
