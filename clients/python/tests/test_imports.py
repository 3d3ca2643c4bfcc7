"""The package's modules must not import each other in circles."""

import ast
import graphlib
import importlib.util
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src"


def import_graph(source: Path) -> dict[str, set[str]]:
    """Maps each module to the others that it imports anywhere, also in functions and under TYPE_CHECKING."""
    files = {
        ".".join(file.relative_to(source).with_suffix("").parts).removesuffix(".__init__"): file
        for file in source.rglob("*.py")
    }
    graph: dict[str, set[str]] = {module: set() for module in files}
    for module, file in files.items():
        package = ".".join(file.parent.relative_to(source).parts)
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                graph[module].update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                # `from windrow import _buffers` imports a module, and `from windrow import Client` the package.
                graph[module].update(f"{base}.{a.name}" if f"{base}.{a.name}" in files else base for a in node.names)
    return {module: imported & files.keys() for module, imported in graph.items()}


def test_no_modules_import_each_other_in_a_cycle() -> None:
    graph = import_graph(SOURCE)
    assert "windrow.loader" in graph["windrow.version"]
    graphlib.TopologicalSorter(graph).prepare()


@pytest.mark.parametrize(
    "way_back", ["import p.a", "if TYPE_CHECKING:\n from p.a import A", "def f():\n from . import a"]
)
def test_a_cycle_is_found_wherever_its_import_stands(tmp_path: Path, way_back: str) -> None:
    (tmp_path / "p").mkdir()
    (tmp_path / "p/a.py").write_text("from p import b")
    (tmp_path / "p/b.py").write_text(way_back)
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(import_graph(tmp_path)).prepare()
