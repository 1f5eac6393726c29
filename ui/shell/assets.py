"""The browser's JavaScript and CSS: plain files, served from an address that changes when they do."""

import hashlib
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

ROOT = Path(__file__).parents[2]
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@cache
def files() -> dict[str, str]:
    found = sorted(path for path in (ROOT / "ui" / "static").iterdir() if path.suffix in TYPES)
    return {path.name: path.read_text(encoding="utf-8") for path in found}


@cache
def stylesheet() -> str:
    """The player's CSS, which is every stylesheet but the page's own."""
    return "\n".join(text for name, text in files().items() if name.endswith(".css") and name != "page.css")


@cache
def address() -> str:
    version = hashlib.sha256("".join(files().values()).encode()).hexdigest()[:10]
    return "/" + "/".join(filter(None, [st.get_option("server.baseUrlPath").strip("/"), "lab", version]))


def route() -> Route:
    async def serve(request: Request) -> Response:
        name = request.path_params["name"]
        text = stylesheet() if name == "all.css" else files().get(name)
        if text is None:
            return Response(status_code=404)
        return Response(text, media_type=TYPES[Path(name).suffix], headers={"Cache-Control": "max-age=31536000"})

    return Route(address() + "/{name}", serve)
