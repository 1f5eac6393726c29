"""Prints every table of docs/speed.md. Each benchmark also runs alone, as `python -m benchmarks.peers`."""

import subprocess
import sys

# A process each: the app holds BLAS to one thread, and the peers bring thread pools of their own.
for name in ("peers", "api", "reading", "diagnose", "homework", "browser", "pages", "upload", "load"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
