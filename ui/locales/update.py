"""Collects the app's sentences into messages.pot, and brings every language's catalogue up to date.

python -m ui.locales.update

It reads the syntax tree, since xgettext and Babel miss the sentences inside f-strings.
"""

import ast
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from nncore.translation import FOLDERS

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
MARKERS = {"_", "N_", "Message", "InputError", "sentence"}


def template() -> Catalog:
    catalogue = Catalog(project="Backprop Lab", header_comment="# The sentences of Backprop Lab.", fuzzy=False)
    catalogue.msgid_bugs_address = catalogue.last_translator = catalogue.language_team = ""
    for path in sorted(file for folder in ("pages", "ui", "nncore") for file in (ROOT / folder).rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: call.lineno):
            match call:
                case ast.Call(
                    func=ast.Name(id=name) | ast.Attribute(attr=name), args=[ast.Constant(value=str(text)), *_]
                ):
                    if name in MARKERS:
                        message = catalogue.add(text, locations=[(path.relative_to(ROOT).as_posix(), 0)])
                        message.flags.discard("python-format")  # a % here is only a percent sign
    return catalogue


def save(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    sentences = template()
    save(sentences, HERE / "messages.pot")
    for path in (path for folder in (*FOLDERS, HERE) for path in folder.glob("*/LC_MESSAGES/messages.po")):
        with path.open("rb") as file:
            language = read_po(file)
        language.update(sentences, no_fuzzy_matching=True)
        save(language, path)
        print(path.parts[-3], "lacks", sum(not message.string for message in language), "of", len(language))
