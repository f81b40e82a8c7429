"""Bundle ES modules into one classic script, since a page opened from disk cannot load modules.

The bundler concatenates the modules in dependency order, and removes only their import statements
and `export` keywords. The modules then share one scope, so it rejects whatever could change
meaning there: a top-level name declared in two modules, and any top-level syntax other than
`import { a, b } from "./path.js";` or the declaration of a single plain name.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .js_tokenizer import Token, find_top_level_tokens, is_operand_end

STATEMENT_KEYWORDS = {"import", "export", "async", "function", "class", "const", "let", "var"}
NAMED_IMPORT = re.compile(r'import \{(?P<names>[\w\s,]*)\} from "(?P<path>\.[\w./-]+)";')
DECLARATION = re.compile(
    r"(?P<export>export )?(?:async )?(?:function\*?|class|const|let|var) +(?P<name>[\w$]+)"
)
# Text that changes where an HTML parser ends an inline <script>.
SCRIPT_TERMINATOR = re.compile("</script|<!--", re.IGNORECASE)


class ParsedModule(NamedTuple):
    import_paths: list[str]  # relative to the module's directory
    declared_names: list[str]
    body: str  # the source without its import statements and `export` keywords


@cache
def bundle_modules(*entry_paths: Path) -> str:
    """Return the source of one strict-mode script: each module, preceded by its dependencies.

    Raises:
        ValueError: If the imports are circular, two modules declare the same top-level name, or a
            module uses unsupported syntax.
    """
    modules: dict[Path, ParsedModule] = {}
    for path in entry_paths:
        _collect_modules(path.resolve(), modules, importer_paths=())
    _check_unique_names(modules)
    return '"use strict";\n' + "".join(module.body for module in modules.values())


def _collect_modules(
    path: Path, modules: dict[Path, ParsedModule], importer_paths: tuple[Path, ...]
) -> None:
    """Add the module at `path` to `modules`, after its transitive dependencies."""
    if path in importer_paths:
        import_chain = " -> ".join(importer.name for importer in (*importer_paths, path))
        raise ValueError(f"cannot bundle {path.name}: circular import {import_chain}")
    if path in modules:
        return
    try:
        module = _parse_module(path.read_text(encoding="utf-8"))
    except ValueError as error:
        raise ValueError(f"cannot bundle {path.name}: {error}") from None
    for import_path in module.import_paths:
        dependency_path = (path.parent / import_path).resolve()
        _collect_modules(dependency_path, modules, (*importer_paths, path))
    modules[path] = module


def _check_unique_names(modules: dict[Path, ParsedModule]) -> None:
    paths_by_name: dict[str, Path] = {}
    for path, module in modules.items():
        for name in module.declared_names:
            first_path = paths_by_name.setdefault(name, path)
            if first_path != path:
                raise ValueError(
                    f"cannot bundle {path.name}: the top-level name {name!r} is already declared "
                    f"in {first_path.name}"
                )


@cache
def _parse_module(source: str) -> ParsedModule:
    terminator = SCRIPT_TERMINATOR.search(source)
    if terminator:
        raise ValueError(f"{terminator[0]!r} is not allowed in an inline script")
    tokens = find_top_level_tokens(source)
    _check_no_top_level_comma(source, tokens)

    import_paths = []
    declared_names = []
    body = ""
    copied_offset = 0  # the source before this offset is either in `body` or removed
    for offset in _find_statement_offsets(tokens):
        body += source[copied_offset:offset]
        named_import = NAMED_IMPORT.match(source, offset)
        declaration = DECLARATION.match(source, offset)
        if named_import and "as" not in named_import["names"].split():
            import_paths.append(named_import["path"])
            copied_offset = named_import.end()
        elif declaration:
            declared_names.append(declaration["name"])
            copied_offset = declaration.end("export") if declaration["export"] else offset
        else:
            raise ValueError(
                "expected an import or a declaration of plain names, "
                f"got {_describe_line(source, offset)}"
            )
    return ParsedModule(import_paths, declared_names, body + source[copied_offset:])


def _check_no_top_level_comma(source: str, tokens: list[Token]) -> None:
    """Reject `let a, b` in any layout, since DECLARATION captures only the first name."""
    for token in tokens:
        if token.text == ",":
            raise ValueError(
                "expected one name per top-level declaration, "
                f"got a comma in {_describe_line(source, token.offset)}"
            )


def _find_statement_offsets(tokens: list[Token]) -> list[int]:
    """Return the offset of each import, export and declaration."""
    offsets = []
    previous_text = ";"
    for token in tokens:
        # After an operand, JavaScript inserts the missing semicolon.
        is_statement_start = previous_text in (";", "}") or is_operand_end(previous_text)
        if is_statement_start and token.text in STATEMENT_KEYWORDS:
            offsets.append(token.offset)
        previous_text = token.text
    return offsets


def _describe_line(source: str, offset: int) -> str:
    line_index = source.count("\n", 0, offset)
    line = source.split("\n")[line_index]
    return f"line {line_index + 1}: {line.strip()!r}"
