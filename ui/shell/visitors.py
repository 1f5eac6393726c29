"""What the server keeps for one browser. A Streamlit session ends with every reload, so a cookie names the visitor.

The cookie is random, is hidden from scripts, and is in no link. Where a proxy drops it, a visitor lasts one session.
"""

import gc
import re
import secrets
import sys
import threading
import time
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.shell import internals

COOKIE = "backprop_lab_visitor"
NAME = re.compile(r"[0-9a-f]{32}")
AWAY_MINUTES = 30
SWEEP_SECONDS = 20


@dataclass
class Visitor:
    kept: dict[str, Any] = field(default_factory=dict)  # nothing else may hold on to these, or they are never freed
    sessions: set[str] = field(default_factory=set)
    left_at: float | None = None


_visitors: dict[str, Visitor] = {}
_lock = threading.Lock()


def naming_visitors(app: ASGIApp) -> ASGIApp:
    """Middleware that sends the cookie with a page, to a browser that has none."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers, secure = MutableHeaders(scope=message), "; Secure" * (scope["scheme"] == "https")
                if headers.get("content-type", "").startswith("text/html") or message["status"] == 304:
                    # With no Path it goes to the app's folder alone, which behind a proxy only the browser knows.
                    cookie = f"{COOKIE}={secrets.token_hex(16)}; HttpOnly; SameSite=Lax{secure}"
                    headers.append("Set-Cookie", cookie)
                    headers["Cache-Control"] = "private, no-cache"  # or a shared cache would give a class one name
            await send(message)

        is_new = scope["type"] == "http" and not NAME.fullmatch(HTTPConnection(scope).cookies.get(COOKIE, ""))
        await app(scope, receive, send_with_cookie if is_new else send)

    return serve


def current() -> Visitor:
    """The visitor whose page is being drawn. They count as present for as long as that page stays connected."""
    cookie = str(st.context.cookies.get(COOKIE))
    name = cookie if NAME.fullmatch(cookie) else st.session_state.setdefault("visitor", secrets.token_hex(16))
    with _lock:
        visitor = _visitors.setdefault(name, Visitor())
        visitor.sessions.add(internals.session_id() or "")
        visitor.left_at = None
    _keep_sweeping()
    return visitor


def present() -> int:
    """How many visitors have a page open."""
    with _lock:
        return sum(any(map(internals.is_connected, visitor.sessions)) for visitor in _visitors.values())


def has_files() -> bool:
    """Whether something is kept for the browser whose page is being drawn."""
    visitor = _visitors.get(str(st.context.cookies.get(COOKIE)))
    return bool(visitor and visitor.kept)


def sweep(now: float) -> None:
    """Forgets the visitors who have been away too long."""
    with _lock:
        for visitor in _visitors.values():
            if any(map(internals.is_connected, visitor.sessions)):
                visitor.left_at = None
            elif visitor.left_at is None:
                visitor.left_at = now
        gone = [name for name, v in _visitors.items() if v.left_at is not None and now - v.left_at >= 60 * AWAY_MINUTES]
        had_files = [name for name in gone if _visitors.pop(name).kept]
    if had_files:
        free_memory()


def free_memory() -> None:
    """Returns dropped tables to the system. Python seldom looks for cycles by itself, and Arrow keeps what it frees."""
    gc.collect()
    if arrow := sys.modules.get("pyarrow"):
        arrow.default_memory_pool().release_unused()


def free_memory_soon() -> None:
    """Once the run that dropped something has ended."""
    timer = threading.Timer(2.0, free_memory)
    timer.daemon = True
    timer.start()


@cache
def _keep_sweeping() -> None:
    def loop() -> None:
        while True:
            time.sleep(SWEEP_SECONDS)
            sweep(time.monotonic())

    threading.Thread(target=loop, daemon=True).start()
