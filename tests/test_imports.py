"""Imports run one way."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
PATHS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for folder in ("nncore", "ui")
    for path in (ROOT / folder).rglob("*.py")
}


def imports(module):
    for node in ast.walk(ast.parse(PATHS[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (
                full if (full := f"{node.module}.{alias.name}") in PATHS else node.module for alias in node.names
            )


def test_the_core_knows_nothing_of_the_pages():
    used = {name.split(".")[0] for module in PATHS if module.startswith("nncore") for name in imports(module)}
    assert "numpy" in used
    assert not used & {"ui", "pages", "streamlit", "plotly"}


def test_no_module_imports_itself_by_way_of_others():
    graph = {module: set(imports(module)) & PATHS.keys() for module in PATHS}
    assert set(TopologicalSorter(graph).static_order()) == set(PATHS)  # raises on a cycle
