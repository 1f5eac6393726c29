"""From choosing a file in Chromium to its trained result on the screen.

python -m benchmarks.upload
"""

import statistics
import time

from playwright.sync_api import Page

from benchmarks.reading import survey
from benchmarks.site import chromium, serve, settle
from benchmarks.timing import duration, print_table


def seconds_to_result(page: Page, rows: int, seed: int) -> float:
    name, content = f"survey-{rows}-{seed}.csv", survey(rows, seed).to_csv(index=False).encode()
    start = time.perf_counter()
    page.locator("input[type=file]").first.set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})
    page.wait_for_function("name => document.querySelector('.data-notes')?.textContent.includes(name)", arg=name)
    page.wait_for_function("document.querySelectorAll('.js-plotly-plot .xtick').length > 0")
    seconds = time.perf_counter() - start
    settle(page)
    return seconds


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(server.url + "data")
        settle(page)
        times = {rows: [seconds_to_result(page, rows, seed) for seed in range(5)] for rows in (1_000, 10_000)}
    rows = ([f"{size:,}", duration(statistics.median(runs)), duration(max(runs))] for size, runs in times.items())
    print_table("Upload to trained result, 11 columns", ["Rows", "Median of 5", "Slowest"], rows)


if __name__ == "__main__":
    main()
