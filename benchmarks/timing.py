"""What the benchmarks share: timing rivals fairly, and printing a Markdown table."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence


def race(rivals: Mapping[str, Callable[[], object]], rounds: int = 5) -> dict[str, float]:
    """Each rival's median seconds. They take turns, after a warm-up, so that drift hits all alike."""
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(rounds + 1):
        for name, work in rivals.items():
            time.sleep(0.15)  # lets the previous rival's worker threads stop spinning
            start = time.perf_counter()
            work()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(seconds[1:]) for name, seconds in times.items()}


def duration(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 0.9995e-3 else (1e3, "ms") if seconds < 0.9995 else (1, "s")
    return f"{seconds * scale:.3g} {unit}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|", flush=True)
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
