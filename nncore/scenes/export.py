"""The player's own files; and a scene together with them as one HTML file, which needs no server and no network."""

import json
from base64 import b64encode
from functools import cache
from html import escape
from pathlib import Path

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
:root {{ color-scheme: light dark; --lab-height: calc(100dvh - 5rem); }}
body {{ margin: 0.8rem 1.5rem; background: var(--host-paper, #fff); font-family: system-ui, sans-serif; }}
@media screen and (prefers-color-scheme: dark) {{
  :root {{ --host-ink: #fafafa; --host-paper: #10141c; --host-card: #1b212d; }}
}}
h1 {{ margin: 0 0 0.6rem; font-size: 1.5rem; }}
{css}
{looks}
</style>
<script type="importmap">{modules}</script>
<h1>{title}</h1>
<main></main>
<script type="module">
import {{ Link }} from "lab/link.js";
import {{ Player }} from "lab/player.js";
import {{ unpack }} from "lab/unpack.js";
const bytes = Uint8Array.from(atob("{scene}"), (letter) => letter.charCodeAt(0));
new Player(document.querySelector("main"), {{ link: {link}, keysFrom: document }}).load(await unpack(bytes));
{fitting}
</script>
</html>
"""
_EMBEDDED_LOOKS = """:root { --lab-height: 32rem; }
body { margin: 0; padding: 0.8rem; }
h1 { display: none; }
.player { font-size: 14px; }"""
_FITTING = """const fit = () => frameElement && (frameElement.style.height = `${document.body.offsetHeight + 2}px`);
new ResizeObserver(fit).observe(document.body);"""


@cache
def player_files() -> dict[str, str]:
    return {path.name: path.read_text("utf-8") for path in sorted(Path(__file__).with_name("player").glob("*.*s"))}


def stylesheet() -> str:
    return "\n".join(text for name, text in player_files().items() if name.endswith(".css"))


def html_file(packed: bytes, title: str, language: str, is_embedded: bool = False) -> str:
    """One that `is_embedded` is for a frame, which has no address to keep, and which it makes as tall as itself."""
    # A module in a data: URL has no folder to be relative to, so "./x.js" becomes a name in the import map.
    modules = {
        f"lab/{name}": "data:text/javascript;base64," + b64encode(code.replace('"./', '"lab/').encode()).decode()
        for name, code in player_files().items()
        if name.endswith(".js")
    }
    return _PAGE.format(
        language=language,
        title=escape(title),
        css=stylesheet(),
        looks=_EMBEDDED_LOOKS * is_embedded,
        link="undefined" if is_embedded else "new Link()",
        fitting=_FITTING * is_embedded,
        modules=json.dumps({"imports": modules}),
        scene=b64encode(packed).decode(),
    )
