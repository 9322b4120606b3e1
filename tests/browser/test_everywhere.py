"""What must hold on every page: accessibility, and phone width."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.screen import PHONE, at_rest, overflow

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

#: Addresses, each with what shows that its page is ready.
TOURS = {
    "training": [
        ("/?corpus=love&force=1+o+v&step=4", "[data-step]"),
        ("/?corpus=hug&algorithm=unigram&step=3", "[data-step]"),
        ("/compare?step=6", "[data-step]"),
        ("/compare?view=runs&against=likelihood&step=5", "[data-step]"),
        ("/vocabulary?corpus=korean", ".cuts"),
        ("/check?corpus=hug&homework=Merges:%0Au+g%0Ah+ug%0Au+n", ".verdict"),
    ],
    "using": [
        ("/segment?corpus=classic&detail=trace&method=wordpiece", "[data-step]"),
        ("/segment?corpus=classic&detail=tree", ".tree"),
        ("/models?detail=cost", ".cost-foot, .welcome"),
        ("/lessons?lesson=3", ".lesson-figure"),
        ("/practice?seed=1", "form"),
    ],
}


def serious_faults(page, scheme):
    page.emulate_media(color_scheme=scheme)
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", scheme)
    at_rest(page)
    found = page.evaluate("axe.run('.stBidiComponent, .stHtml', {resultTypes: ['violations']})")
    assert any(rule["id"] == "color-contrast" for rule in found["passes"])
    serious = [rule for rule in found["violations"] if rule["impact"] in ("serious", "critical")]
    return [(rule["id"], rule["nodes"][0]["html"], rule["nodes"][0]["failureSummary"]) for rule in serious]


@pytest.mark.parametrize("tour", TOURS)
def test_every_page_is_accessible_in_light_and_dark_and_fits_a_phone_in_korean(visit, unavailable, tour):
    if not AXE.exists():
        unavailable("axe-core is not installed: run `npm install`")
    for path, ready in TOURS[tour]:
        page = visit(f"{path}&lang=ko", ready=ready)
        page.add_script_tag(path=AXE)
        assert serious_faults(page, "light") == [], path
        page.set_viewport_size(PHONE)
        assert serious_faults(page, "dark") == [], path
        assert (overflow(page)[0], page.locator(".notice.error").count()) == (0, 0), path
        page.close()
