"""What the server does once, as its first visitor arrives, so that later pages come sooner."""

import socket
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module

import psutil

LIBRARIES = ("scipy.optimize", "pandas", "nncore.data.dataset", "chardet", "clevercsv", "plotly.graph_objects")


@cache
def send_at_once() -> None:
    """Streamlit leaves Nagle's algorithm on, which holds back the end of every rerun for 40 ms.

    Later connections inherit the option from the listening socket. Windows does not tell its sockets' numbers.
    """
    for connection in psutil.Process().net_connections("tcp"):
        with suppress(OSError), socket.fromfd(connection.fd, connection.family, connection.type) as copy:
            copy.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)


@cache
def warm_up() -> None:
    """Soon after the first page is out, loads the libraries that later pages would otherwise wait for."""
    timer = threading.Timer(1.0, lambda: [import_module(name) for name in LIBRARIES])
    timer.daemon = True
    timer.start()
