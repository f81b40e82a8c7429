"""The LaTeX preamble, compiled with pdfLaTeX."""

import shutil
import subprocess
from types import SimpleNamespace

import pytest

from book_extension.latex_preamble import declare_unicode_characters


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="requires pdflatex")
def test_declare_unicode_characters_covers_greek_letters_and_symbols(tmp_path):
    config = SimpleNamespace(latex_elements={})
    declare_unicode_characters(None, config)
    greek_letters = "".join(map(chr, range(ord("α"), ord("ω") + 1)))
    lines = [
        r"\documentclass{article}",
        r"\usepackage{amssymb}",
        config.latex_elements["preamble"],
        r"\begin{document}",
        f"{greek_letters} {greek_letters.upper()} Kⁿ zᵗ⁺ ≤ ▼",
        r"\end{document}",
    ]
    (tmp_path / "characters.tex").write_text("\n".join(lines), encoding="utf-8")

    command = ["pdflatex", "-halt-on-error", "characters.tex"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert result.returncode == 0, result.stdout
