"""A scene and the player's own code as one HTML file, which needs no server and no network."""

import json
from base64 import b64encode

from ui import escape
from ui.shell import assets

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
:root {{
  color-scheme: light dark;
  --st-background-color: light-dark(#fff, #10141c);
  --st-secondary-background-color: light-dark(#f2f5f9, #1b212d);
  --st-text-color: light-dark(#1d2433, #fafafa);
  --st-font: system-ui, sans-serif;
  --st-code-font: ui-monospace, monospace;
  --lab-height: calc(100dvh - 5rem);
}}
body {{ margin: 0.8rem 1.5rem; background: var(--st-background-color); font-family: var(--st-font); }}
h1 {{ margin: 0 0 0.6rem; font-size: 1.5rem; }}
{css}
</style>
<script type="importmap">{modules}</script>
<h1>{title}</h1>
<main></main>
<script type="module">
import {{ Player }} from "lab/player.js";
import {{ unpack }} from "lab/unpack.js";
const bytes = Uint8Array.from(atob("{scene}"), (letter) => letter.charCodeAt(0));
new Player(document.querySelector("main")).load(await unpack(bytes));
</script>
</html>
"""


def html_file(scene: bytes, title: str, language: str) -> str:
    # A module in a data: URL has no folder to be relative to, so "./x.js" becomes a name in the import map.
    modules = {
        f"lab/{name}": "data:text/javascript;base64," + b64encode(code.replace('"./', '"lab/').encode()).decode()
        for name, code in assets.files().items()
        if name.endswith(".js")
    }
    return _PAGE.format(
        language=language,
        title=escape.html(title),
        css=assets.stylesheet(),
        modules=json.dumps({"imports": modules}),
        scene=b64encode(scene).decode(),
    )
