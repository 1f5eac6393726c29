"""Two processes of the app behind a real nginx on the loopback address, with the configuration that the docs ship."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlparse

from benchmarks.site import ROOT, Server, free_port, is_listening, serve
from ui.shell.visitors import COOKIE

SHIPPED_PORTS = (8501, 8502)
AROUND = """daemon off; master_process off; pid pid; worker_rlimit_nofile 4096; events {{ worker_connections 2048; }}
http {{ {folders} log_format routes '$cookie_{cookie} $upstream_addr'; access_log routes routes; {site} }}"""


@dataclass(frozen=True)
class Proxy(Server):
    servers: list[Server]
    routes: Path  # a line for each request: the visitor, and the process that answered


@contextmanager
def behind_nginx() -> Iterator[Proxy]:
    with ExitStack() as stack:
        folder, port = Path(stack.enter_context(tempfile.TemporaryDirectory())), free_port()
        servers = [stack.enter_context(serve()) for _ in SHIPPED_PORTS]
        site = (ROOT / "docs" / "nginx.conf").read_text().replace("listen 80", f"listen 127.0.0.1:{port}")
        for shipped, server in zip(SHIPPED_PORTS, servers, strict=True):
            site = site.replace(f"127.0.0.1:{shipped};", f"{urlparse(server.url).netloc};")
        folders = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (folder / "nginx.conf").write_text(AROUND.format(folders=folders, cookie=COOKIE, site=site))
        command = [shutil.which("nginx") or "/usr/sbin/nginx", "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]
        process = stack.enter_context(subprocess.Popen(command))
        stack.callback(process.kill)
        while not is_listening(port):
            if process.poll() is not None:
                raise RuntimeError("nginx did not start.")
            time.sleep(0.02)
        yield Proxy(f"http://127.0.0.1:{port}/backprop-lab/", process.pid, servers, folder / "routes")
