"""Makes the README's animation of the stepper, from the real app.

python -m benchmarks.screenshots
"""

import io

from PIL import Image

from benchmarks.site import ROOT, chromium, serve, settle

STEPS = [0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 13, 15, 18, 20, 26]


def main() -> None:
    frames = []
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(server.url + "backprop")
        settle(page)
        for step in STEPS:
            page.locator(".scrubber").fill(str(step))
            page.locator(".scrubber").blur()
            frames.append(
                Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
            )
    frames[0].save(ROOT / "docs" / "stepper.gif", save_all=True, append_images=frames[1:], duration=1800, loop=0)


if __name__ == "__main__":
    main()
