"""Takes functions out of five public libraries, and lays them out as features for `node bench/agent.mjs --features`.

Usage: python3 bench/libraries.py FOLDER

FOLDER/examples   20 functions. The design is the docstring, and the library's tests are hidden.
FOLDER/functions  10 functions, with the library's tests in the project.
FOLDER/features   5 groups of three, with the tests in the project.
"""

import ast
import random
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

# The release, its package's folder, one module of it, and that module's tests with what they need.
LIBRARIES = [
    ("inflection==0.5.1", "inflection", "__init__.py", ["test_inflection.py"]),
    ("toolz==0.12.1", "toolz", "itertoolz.py", ["toolz/tests/test_itertoolz.py"]),
    ("more-itertools==10.2.0", "more_itertools", "recipes.py", ["tests/test_recipes.py"]),
    ("boltons==24.0.0", "boltons", "iterutils.py", ["tests/test_iterutils.py"]),
    ("pydash==7.0.7", "src/pydash", "arrays.py", ["tests/test_arrays.py", "tests/helpers.py", "tests/__init__.py"]),
]
MOST_BODY_LINES = 12
PYTEST_SETTINGS = '[tool.pytest.ini_options]\npythonpath = ["."]\n'

home = Path(sys.argv[1]).resolve()


def unpack(release):
    folder = home / "sources" / release
    if not folder.exists():
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", release.split("=")[0]]
        subprocess.run([*download, "--dest", folder, release], check=True)
        tarfile.open(next(folder.glob("*.tar.gz"))).extractall(folder, filter="data")
    return next(each for each in folder.iterdir() if each.is_dir())


def candidates(source, tests):
    """Public and short, with an example in its docstring, and called by a test."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    names = [node.name for node in functions]
    return [
        node
        for node in functions
        if not node.name.startswith("_")
        and names.count(node.name) == 1
        and not node.decorator_list
        and ">>>" in (ast.get_docstring(node) or "")
        and node.end_lineno - node.body[0].end_lineno <= MOST_BODY_LINES
        and re.search(rf"\b{node.name}\(", tests)
    ]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def lay_out(kind, root, package, module, tests, taken):
    name = "-".join([Path(package).name, *(node.name for node in taken)]).replace("_", "-").lower()
    feature, file = home / kind / name, f"{Path(package).name}/{module}"
    shutil.rmtree(feature, ignore_errors=True)
    for copy in (feature, feature / "solution"):
        shutil.copytree(root / package, copy / Path(package).name, ignore=shutil.ignore_patterns("tests", "*.pyi"))

    lines = (feature / file).read_text().splitlines(keepends=True)
    gone = {row for node in taken for row in range(node.lineno - 1, node.end_lineno)}
    write(feature / file, "".join(line for row, line in enumerate(lines) if row not in gone))
    heads = "\n\n".join("".join(lines[node.lineno - 1 : node.body[0].end_lineno]) for node in taken)
    write(feature / f"docs/02-design/features/{name}.design.md", f"# Design: {name}\n\n## `{file}`\n\n```python\n{heads}```\n")

    for judge in [feature / "hidden"] if kind == "examples" else [feature / "hidden", feature]:
        write(judge / "pyproject.toml", PYTEST_SETTINGS)
        for test in tests:
            write(judge / "tests" / Path(test).name, (root / test).read_text())


for release, package, module, tests in LIBRARIES:
    root = unpack(release)
    pool = candidates((root / package / module).read_text(), (root / tests[0]).read_text())
    random.Random(1).shuffle(pool)
    print(release, len(pool), "candidates")
    # The agent has been mended from all but pool[8:-5], so a change of it is judged on a draw from those.
    groups = {"examples": [[each] for each in pool[4:8]], "functions": [[each] for each in pool[-5:-3]], "features": [pool[-3:]]}
    for kind, all_taken in groups.items():
        for taken in all_taken:
            lay_out(kind, root, package, module, tests, taken)
