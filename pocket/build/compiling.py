"""Runs inside Pyodide, as only that Python can compile for itself.

What a start imports is compiled. The rest is shipped as source, which is quicker to build.
"""

import importlib
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any

_STANDARD_LIBRARY = Path(f"/lib/python{sys.version_info.major}{sys.version_info.minor}.zip")


async def _store(*_changes: Any) -> bool:
    return True


async def main() -> None:
    sys.dont_write_bytecode, sys.pycache_prefix = False, "/compiled"
    importlib.invalidate_caches()
    # Each module, so that one which a phone cannot import fails the build.
    for path in sorted(Path("/app").glob("companion/**/*.py")):
        if "migrations" not in path.parts and path.stem != "__init__":
            importlib.import_module(".".join(path.with_suffix("").parts[2:]))

    from companion.pocket.app import Pocket, Request
    from companion.pocket.phone import COMPILED_TEMPLATES

    COMPILED_TEMPLATES.mkdir()
    pocket = Pocket("https://localhost/app", Path("/data"), [], "/", _store)
    for name in pocket.app.jinja_env.list_templates():
        pocket.app.jinja_env.get_template(name)
    answer = await pocket.answer(Request("GET", "/", {}))
    if answer.status != 200:
        raise RuntimeError(f"The home page answers {answer.status}")

    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(_STANDARD_LIBRARY) as library:
        for name in library.namelist():
            if (source := f"{_STANDARD_LIBRARY}/{name}") in loaded:
                # Pyodide reads its own docstrings.
                level = 0 if "pyodide" in name else 2
                code = compile(library.read(name), source, "exec", optimize=level)
                target = Path("/compiled/standard", f"{name}c")
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
