"""A class on one machine: the real app on the loopback address, visited over its own WebSocket.

A wait runs from a student's request to the last byte of the page. The students run on the same machine.
`--minutes 10` also follows the server's memory for that long.
"""

import argparse
import asyncio
import itertools
import random
import secrets
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.nginx import behind_nginx
from benchmarks.site import Server, serve
from benchmarks.timing import duration, print_table
from ui.shell.navigation import PAGES
from ui.shell.visitors import COOKIE

SEEDS = itertools.count(1)


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    pictures: list[float] = field(default_factory=list)  # the waits for a page's first player, or else its end
    errors: int = 0
    turned_away: int = 0  # times that the page said that the server is busy


async def request(socket: ClientConnection, page: str, query: str, tally: Tally) -> None:
    message, start, pictured = BackMsg(), time.perf_counter(), 0.0
    message.rerun_script.page_name, message.rerun_script.query_string = page, query
    await socket.send(message.SerializeToString())
    while True:
        reply = ForwardMsg.FromString(await asyncio.wait_for(socket.recv(decode=False), 120))
        tally.errors += reply.HasField("page_not_found") or reply.delta.new_element.HasField("exception")
        tally.turned_away += "is busy" in reply.delta.new_element.alert.body
        if not pictured and reply.delta.new_element.HasField("bidi_component"):
            pictured = time.perf_counter() - start
        if reply.HasField("script_finished") and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            break
    tally.waits.append(time.perf_counter() - start)
    tally.pictures.append(pictured or tally.waits[-1])


def visit(server: Server) -> connect:
    address = server.url.replace("http", "ws") + "_stcore/stream"
    cookie, protocols = {"Cookie": f"{COOKIE}={secrets.token_hex(16)}"}, [Subprotocol("streamlit")]
    return connect(
        address,
        additional_headers=cookie,
        subprotocols=protocols,
        max_size=None,
        compression=None,
        proxy=None,
        open_timeout=120,
        ping_interval=None,
    )


async def student(
    server: Server, number: int, until: float, pause: tuple[float, float], query: Callable[[], str], tally: Tally
) -> None:
    rng = random.Random(number)
    await asyncio.sleep(rng.uniform(0, pause[1]))
    async with visit(server) as socket:
        while (start := time.monotonic()) < until:
            await request(socket, rng.choice(list(PAGES)), query(), tally)
            await asyncio.sleep(start + rng.uniform(*pause) - time.monotonic())


async def trainer(server: Server, until: float, tally: Tally) -> None:
    """One more visitor, who trains the digits again and again with new seeds."""
    async with visit(server) as socket:
        while time.monotonic() < until:
            await request(socket, "digits", f"seed={next(SEEDS)}&steps=1000", tally)


def own_seed() -> str:
    return f"seed={next(SEEDS)}"


async def classroom(
    server: Server, students: int, seconds: float, own_seeds: bool, with_trainer: bool = False
) -> list[object]:
    tally, other, until = Tally(), Tally(), time.monotonic() + seconds
    pause, query = ((12.0, 12.0), own_seed) if own_seeds else ((2.0, 3.0), str)
    visitors = [student(server, number, until, pause, query, tally) for number in range(students)]
    await asyncio.gather(*visitors, *([trainer(server, until, other)] if with_trainer else []))
    percentiles = map(duration, [*np.percentile(tally.waits, [50, 95, 100]), np.percentile(tally.pictures, 95)])
    return [len(tally.waits), *percentiles, tally.turned_away, tally.errors + other.errors]


def waits(server: Server, students: int, seconds: float) -> Iterator[list[object]]:
    yield [
        "The same link, a new page every 2–3 s, from a cold start",
        *asyncio.run(classroom(server, students, 15, False)),
    ]
    yield ["The same link, a new page every 2–3 s", *asyncio.run(classroom(server, students, seconds, False))]
    yield [
        "The same, while one more trains the digits",
        *asyncio.run(classroom(server, students, seconds, False, True)),
    ]
    yield ["A new seed and page every 12 s", *asyncio.run(classroom(server, students, 2 * seconds, True))]


def memory(server: Server, students: int, minutes: int) -> Iterator[list[object]]:
    """Every minute a new class arrives; the classes take turns to share a link and to use their own seeds."""
    for minute in range(1, minutes + 1):
        errors = asyncio.run(
            classroom(server, students, 57, False) if minute % 3 == 0 else classroom(server, students, 48, True)
        )[-1]
        yield [minute, f"{psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB", errors]


def main(students: int = 300, seconds: float = 30, minutes: int = 0) -> None:
    times = ["Median", "95th percentile", "Worst", "First picture: 95th"]
    header = [f"{students} students", "Requests", *times, "Told busy", "Errors"]
    if seconds:
        with serve() as server:
            print_table("One process", header, waits(server, students, seconds))
        with behind_nginx() as proxy:
            print_table("Two processes behind nginx", header, waits(proxy, students, seconds))
    if minutes:
        with serve() as server:
            print_table("The server's memory", ["Minute", "Resident", "Errors"], memory(server, students, minutes))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--minutes", type=int, default=0)
    main(**vars(parser.parse_args()))
