"""Retakes the README's screenshots and animation: `python -m benchmarks.pictures`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.harness import MERGELAB, launch_chromium, serve

FOLDER = Path(__file__).parents[1] / "docs" / "images"
STILLS = {
    "compare": ("/compare?step=6", "[data-drawn]"),
    "segment": ("/segment", "[data-step]"),
    "merges-ko": ("/?corpus=school&step=1&lang=ko", "[data-drawn]"),
}
STEPS, FRAME_MS, MOVING_FRAMES, REST_MS = 6, 70, 8, 1300


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with sync_playwright() as playwright, launch_chromium(playwright) as browser, serve(MERGELAB) as server:
        for name, (path, ready) in STILLS.items():
            with _open(browser, server.url + path, ready) as page:
                _shot(page).save(FOLDER / f"{name}.png", optimize=True)
        _animation(_open(browser, server.url, "[data-drawn]"))


def _open(browser: Browser, url: str, ready: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    page.wait_for_selector(ready, timeout=120_000)
    page.wait_for_timeout(1000)
    return page


def _animation(page: Page) -> None:
    """A screenshot is slower than the motion, so the page's clocks are moved by hand."""
    frames, durations = [_shot(page)], [REST_MS]
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    for _ in range(STEPS):
        page.keyboard.press("ArrowRight")
        for frame in range(1, MOVING_FRAMES + 1):
            page.evaluate(
                "ms => document.getAnimations().forEach(a => (a.pause(), a.currentTime = ms))",
                frame * FRAME_MS,
            )
            page.clock.run_for(FRAME_MS)
            frames.append(_shot(page))
            durations.append(FRAME_MS if frame < MOVING_FRAMES else REST_MS)
    palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "merges.gif", save_all=True, append_images=rest, duration=durations, loop=0)


def _shot(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


if __name__ == "__main__":
    main()
