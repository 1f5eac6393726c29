"""`read_table` against `pandas.read_csv`, each in a fresh process, and how reading and fitting grow with size.

python -m benchmarks.reading
"""

import csv
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import nncore as nn
from benchmarks.timing import duration, print_table

ROOT = Path(__file__).parents[1]


def digits(rows: int) -> pd.DataFrame:
    """MNIST as Kaggle hands it out: a label, and then 784 pixels."""
    with np.load(ROOT / "data" / "digits.npz") as stored:
        table = np.column_stack([stored["digits"], stored["pixels"].reshape(-1, 784)])
    picked = np.random.default_rng(0).integers(len(table), size=rows)
    return pd.DataFrame(table[picked], columns=["label", *(f"pixel{j}" for j in range(784))])


def survey(rows: int, seed: int = 0) -> pd.DataFrame:
    """An identifier, eight measurements, a category, and a class that no line separates."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, 8)).round(4)
    frame = pd.DataFrame(x, columns=[f"measure {j}" for j in range(1, 9)])
    frame.insert(0, "id", np.arange(rows))
    frame["region"] = rng.choice(["north", "south", "east", "west"], rows)
    return frame.assign(outcome=np.where(x[:, 0] * x[:, 1] + x[:, 2] + rng.normal(0, 0.3, rows) > 0, "yes", "no"))


FILES: dict[str, tuple[Callable[[], pd.DataFrame], dict[str, Any]]] = {  # and the options of `to_csv`
    "Digits, 42,000 × 785": (lambda: digits(42_000), {}),
    "Floats of 17 digits, 50,000 × 100": (
        lambda: pd.DataFrame(np.random.default_rng(0).normal(size=(50_000, 100))),
        {},
    ),
    "Survey, 500,000 × 11": (lambda: survey(500_000), {}),
    "The same with quoted text, as R writes it": (lambda: survey(500_000), {"quoting": csv.QUOTE_NONNUMERIC}),
}


def measure(reader: str, path: str) -> None:
    """Prints the seconds that one reading takes, and the process's peak memory."""
    read: Callable[[str], object] = pd.read_csv if reader == "pandas" else nn.read_table
    read(str(ROOT / "data" / "iris.csv"))  # imports are not what is measured
    start = time.perf_counter()
    read(path)
    seconds = time.perf_counter() - start
    status = Path("/proc/self/status")  # on Linux, getrusage would count the parent's memory too
    if status.exists():
        print(seconds, int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024)
    else:
        print(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)


def against_pandas(path: Path, rounds: int = 7) -> list[str]:
    runs: dict[str, list[list[float]]] = {"ours": [], "pandas": []}
    for reader, results in runs.items():  # not in turns: one reader would inherit the memory that the other warmed up
        for _ in range(rounds):
            printed = subprocess.check_output([sys.executable, "-m", "benchmarks.reading", reader, path], cwd=ROOT)
            results.append([float(word) for word in printed.split()])
    ours, theirs = ([statistics.median(values) for values in zip(*results, strict=True)] for results in runs.values())
    return [
        f"{duration(ours[0])} / {duration(theirs[0])} = {ours[0] / theirs[0]:.2f}",
        f"{ours[1]:.0f} MB / {theirs[1]:.0f} MB = {ours[1] / theirs[1]:.2f}",
    ]


def growth() -> Iterator[list[str]]:
    for rows in (1_000, 1_000, 10_000, 100_000, 1_000_000):
        content = survey(rows).to_csv(index=False, sep=";", decimal=",").encode()
        times = [time.perf_counter()]
        table = nn.read_table(content)
        times.append(time.perf_counter())
        data = nn.Dataset.from_table(table)
        times.append(time.perf_counter())
        nn.fit(data)
        yield [f"{rows:,}", *map(duration, np.diff([*times, time.perf_counter()]))]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = []
        for name, (frame, options) in FILES.items():
            path = Path(folder) / "table.csv"
            frame().to_csv(path, index=False, **options)
            rows.append([name, *against_pandas(path)])
    print_table("read_table / pandas.read_csv", ["File", "Time", "Peak memory"], rows)
    _warm_up, *sizes = growth()
    print_table("Semicolons and decimal commas, 11 columns", ["Rows", "Read", "Prepare", "Fit"], sizes)


if __name__ == "__main__":
    measure(*sys.argv[1:]) if sys.argv[1:] else main()
