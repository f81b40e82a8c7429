"""The script bundler preserves each module's meaning, or rejects the module."""

import subprocess

import pytest

from lloydlab.display.bundler import bundle_modules
from lloydlab.formatting.templating import PACKAGE_DIRECTORY

IMPORT_DEPENDENCY = 'import {} from "./dependency.js";\n'


def bundle_source(directory, main_source):
    """Bundle `main_source` as main.js, next to a dependency.js that exports `a`."""
    (directory / "main.js").write_text(main_source, encoding="utf-8")
    (directory / "dependency.js").write_text("export const a = 1;\n", encoding="utf-8")
    return bundle_modules(directory / "main.js")


def evaluate_in_node(script):
    """Return the value of the script's last expression, as Node.js prints it."""
    command = ["node", "--input-type=commonjs", "--print"]
    output = subprocess.check_output(command, input=script, encoding="utf-8")
    return output.removesuffix("\n")


def test_bundle_modules_accepts_all_package_scripts_in_one_scope():
    bundle = bundle_modules(*sorted(PACKAGE_DIRECTORY.rglob("*.js")))
    assert evaluate_in_node(f"typeof function () {{ {bundle} }}") == "function"


def test_bundle_modules_preserves_strings_comments_and_whitespace(tmp_path):
    body = 'const b = [\n  "7 // 2", "a /* b */ c",\n  // a,\n  `x  =\n  ${a}`,\n];\nb.join("|");\n'
    bundle = bundle_source(tmp_path, 'import {\n  a,\n} from "./dependency.js";\n' + body)
    assert bundle.endswith(body)
    assert evaluate_in_node(bundle) == "7 // 2|a /* b */ c|x  =\n  1"


def test_bundle_modules_includes_a_shared_dependency_once_before_its_importers(tmp_path):
    bundle = bundle_source(tmp_path, IMPORT_DEPENDENCY + "export const b = a + 1;\nb;\n")
    assert bundle_modules(tmp_path / "main.js", tmp_path / "dependency.js") == bundle
    assert evaluate_in_node(bundle) == "2"


@pytest.mark.parametrize(
    "declaration, expected",
    [
        ("const b = Math.max(1, 2);", "2"),
        ("const b = [1, 2].join();", "1,2"),
        ("const b = { c: 1, d: 2 }.d;", "2"),
        ("const b = 'c, \\', d';", "c, ', d"),
        ('const b = "c, (";', "c, ("),
        ("const b = 1; // c, `d", "1"),
        ("const b = /* c, d */ 1;", "1"),
        ("/*\nlet a, c;\n*/\nconst b = 1;", "1"),
        ("const b = `c, ${[1, 2].map((d) => `${d},`).join('')} \\`, $`;", "c, 1,2, `, $"),
        ("const b = `\nexport const a`;", "\nexport const a"),
        ("const b = /[/,(]\\/, '/.source;", "[/,(]\\/, '"),
        ("function c() {\n  return /[,)]/;\n}\nconst b = c().source;", "[,)]"),
        ("function c() {\n  let a = 2, d = 3;\n  return a + d;\n}\nconst b = c();", "5"),
        ("const b = function a() {}.name;", "a"),
        ("const b =\n  async function a() {}.name;", "a"),
    ],
)
def test_bundle_modules_ignores_nested_and_quoted_commas_and_names(tmp_path, declaration, expected):
    bundle = bundle_source(tmp_path, f"{IMPORT_DEPENDENCY}{declaration}\nString(b);\n")
    assert evaluate_in_node(bundle) == expected


@pytest.mark.parametrize(
    "declaration",
    [
        "let b, a;",
        "let b, c;",
        "let b = 1, a = 2;",
        "var b = 1, a = 2;",
        "export const b = 1, a = 2;",
        "let b,\n  a;",
        "let b = 1\n  , a = 2;",
        "let b = 1, // first;\n  a = 2;",
        "const b = [\n  1,\n],\n  a = 2;",
        "const b = () => {\n  return 1;\n}, a = 2;",
        "const b = 1, { a } = {};",
        'const b = ";", a = 2;',
        'const b = "//", a = 2;',
        "const b = `${`;`}`, a = 2;",
        "const b = /[;'(]/, a = 2;",
        "const b = 4 / 2, a = 6 / 3;",
        "const b = (4) / 2, a = 6 / 3;",
        "let c = 1;\nconst b = c++ / 2, a = 6 / 3;",
    ],
)
def test_bundle_modules_rejects_several_names_in_one_declaration(tmp_path, declaration):
    with pytest.raises(ValueError, match="cannot bundle main.js: expected one name per"):
        bundle_source(tmp_path, IMPORT_DEPENDENCY + declaration)


def test_bundle_modules_error_quotes_the_line(tmp_path):
    with pytest.raises(ValueError, match="line 3: 'let c,'"):
        bundle_source(tmp_path, "let b;\n\nlet c,\n  d;\n")


@pytest.mark.parametrize(
    "declaration",
    [
        "function a() {}",
        "export async function a() {}",
        "class a {}",
        "  var a;",
        "let b; let a;",
        "let b = 1\nlet a",
        "function b() {} function a() {}",
    ],
)
def test_bundle_modules_rejects_a_name_declared_in_two_modules(tmp_path, declaration):
    with pytest.raises(ValueError, match="cannot bundle main.js.*'a'.*declared in dependency.js"):
        bundle_source(tmp_path, IMPORT_DEPENDENCY + declaration)


@pytest.mark.parametrize(
    "source, expected_message",
    [
        ('import { a as b } from "./dependency.js";', "plain names"),
        ('import * as all from "./dependency.js";', "plain names"),
        ('import a from "./dependency.js";', "plain names"),
        ("export default 1;", "plain names"),
        ("const b = 1;\nexport { b };", "plain names"),
        ("const { a } = {};", "plain names"),
        ('import {} from "./main.js";', "circular import main.js -> main.js"),
        ('const b = "</script>";', "not allowed in an inline script"),
        ('const b = "<!--";', "not allowed in an inline script"),
        ("const b = (1;", "unclosed"),
        ("const b = 1);", "unmatched"),
    ],
)
def test_bundle_modules_rejects_unsupported_source(tmp_path, source, expected_message):
    with pytest.raises(ValueError, match=f"cannot bundle main.js.*{expected_message}"):
        bundle_source(tmp_path, source)
