"""Working in the browser, as a teacher does."""

import csv

from playwright.sync_api import expect


def download_gradebook(page):
    """From any of a course's pages, as rows."""
    page.get_by_role("link", name="Gradebook", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def add_item(page, topic, family, **pins):
    """Returns the new item's card."""
    cards, offer = page.locator(".entry"), page.locator(f"#add-{family}")
    before = cards.count()
    if not offer.is_visible():
        page.locator("summary").get_by_text(topic, exact=True).click()
    offer.click()
    expect(cards).to_have_count(before + 1)
    card = cards.nth(before)
    if pins:
        card.locator("summary").click()
    for name, value in pins.items():
        field = card.get_by_label(name, exact=True)
        (field.select_option if name == "convention" else field.fill)(value)
    return card
