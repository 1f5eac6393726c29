"""The browser's JavaScript and CSS: plain files, served from an address that changes when they do."""

import hashlib
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from nncore.scenes.export import player_files, stylesheet

ROOT = Path(__file__).parents[2]
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@cache
def files() -> dict[str, str]:
    """The player's, and beside them those that join it to Streamlit."""
    ours = sorted(path for path in Path(__file__).with_name("static").iterdir() if path.suffix in TYPES)
    return player_files() | {path.name: path.read_text("utf-8") for path in ours} | {"all.css": stylesheet()}


@cache
def address() -> str:
    """Relative to any page."""
    return "lab/" + hashlib.sha256("".join(files().values()).encode()).hexdigest()[:10]


def route() -> Route:
    async def serve(request: Request) -> Response:
        if (name := request.path_params["name"]) not in files():
            return Response(status_code=404)
        headers = {"Cache-Control": "max-age=31536000"}
        return Response(files()[name], media_type=TYPES[Path(name).suffix], headers=headers)

    parts = [st.get_option("server.baseUrlPath").strip("/"), address(), "{name}"]
    return Route("/" + "/".join(filter(None, parts)), serve)
