"""The real app on the loopback address, and a browser to drive it: for benchmarks, tests and screenshots."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlparse

from playwright.sync_api import Browser, Page, Route, sync_playwright

ROOT = Path(__file__).parents[1]
STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run", "app.py")


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


@contextmanager
def serve(command: Sequence[str] = STREAMLIT_RUN, folder: Path = ROOT) -> Iterator[Server]:
    port = free_port()
    flags = f"--server.address 127.0.0.1 --server.port {port} --server.headless true --browser.gatherUsageStats false"
    with subprocess.Popen([*command, *flags.split()], cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            while not is_listening(port):
                if process.poll() is not None:
                    raise RuntimeError("The server did not start.")
                time.sleep(0.02)
            yield Server(f"http://127.0.0.1:{port}/", process.pid)
        finally:
            process.kill()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")  # the first has less to start
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=quiet) as browser,
    ):
        yield browser


def loopback_only(page: Page, faults: list[str]) -> None:
    """Blocks requests that would leave this machine, and notes them and script errors in `faults`."""

    def refuse(route: Route) -> None:
        faults.append(f"outside request: {route.request.url}")
        route.abort()

    page.route(lambda url: urlparse(url).hostname not in ("127.0.0.1", None), refuse)
    page.on("pageerror", lambda error: faults.append(f"script error: {error}"))


def settle(page: Page) -> None:
    """Waits until the page's script has stayed finished for a moment, and its players have drawn."""
    page.wait_for_selector("[data-testid=stMain] h1", state="attached")
    page.evaluate("window.quietSince = performance.now()")
    page.wait_for_function(
        """() => {
          const running = document.querySelector("[data-testid=stApp]").dataset.testScriptState !== "notRunning";
          const hosts = [...document.querySelectorAll("[data-testid^=stBidiComponent]")].filter((h) => h.shadowRoot);
          const blank = hosts.some((host) => !host.shadowRoot.querySelector(".stage"));
          const loading = document.querySelector("[data-testid=stMain] [data-testid=stSkeleton]");
          if (running || blank || loading) window.quietSince = performance.now();
          return performance.now() - window.quietSince > 350;
        }""",
        timeout=90_000,
    )


def follow_link(page: Page, link: str) -> None:
    """In the same session, as the app's own links are followed."""
    page.evaluate(
        """(link) => new Promise((begun) => {
          const watching = { attributeFilter: ["data-test-script-state"] };
          new MutationObserver(begun).observe(document.querySelector("[data-testid=stApp]"), watching);
          setTimeout(begun, 1000); // a run may be over before Streamlit has shown that it began
          history.pushState({}, "", link);
          dispatchEvent(new PopStateEvent("popstate"));
        }).then(() => {})""",
        link,
    )
    settle(page)
