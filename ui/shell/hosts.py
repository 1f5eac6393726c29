"""Guards against DNS rebinding, by which a site points its own name at this server to read it through a browser.

Streamlit's guard needs a list of names, and a laptop's address changes with the room. So while that list is empty, the
names that pass are those that no stranger's DNS can answer for.
"""

import ipaddress
import socket

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

SAFE_ENDINGS = (".localhost", ".local", ".internal", ".home.arpa", ".streamlit.app")  # the last is Community Cloud's
REFUSAL = (
    "Backprop Lab does not answer to the name {name}. If this is your server, start it with\n\n"
    "    --server.allowedHosts {name}\n"
)


def is_safe(name: str) -> bool:
    """An address, a name of this machine, or one that exists only on a local network."""
    try:
        ipaddress.ip_address(name)
    except ValueError:
        ours = (socket.gethostname(), st.get_option("server.address"), st.get_option("browser.serverAddress"))
        return "." not in name or name.endswith(SAFE_ENDINGS) or name in [str(each).lower() for each in ours]
    return True


def refusing_strange_names(app: ASGIApp) -> ASGIApp:
    """Middleware that says why it refuses, where Streamlit's guard leaves a page loading for ever."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        answer = app
        if scope["type"] != "lifespan" and not st.get_option("server.allowedHosts"):
            host = HTTPConnection(scope).headers.get("host", "").lower()
            name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
            if not is_safe(name):
                is_page = scope["type"] == "http"
                answer = PlainTextResponse(REFUSAL.format(name=name), 403) if is_page else WebSocketClose()
        await answer(scope, receive, send)

    return serve
