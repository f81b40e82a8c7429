"""Every chapter's cells survive editing: a reader can run them again, in any order."""

import ast
import symtable

import pytest
from helpers.book import NOTEBOOKS, read_code_cells


def find_assigned_names(source):
    symbols = symtable.symtable(source, "<cell>", "exec").get_symbols()
    names = {symbol.get_name() for symbol in symbols if symbol.is_assigned()}
    # The table also lists the variables of comprehensions, which are local to them.
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.comprehension):
            names -= {name.id for name in ast.walk(node.target) if isinstance(name, ast.Name)}
    return names


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_imports_are_in_a_first_cell_that_is_not_collapsed(page):
    first_cell, *other_cells = read_code_cells(page)
    assert not first_cell.metadata.get("jupyter", {}).get("source_hidden")
    for cell in other_cells:
        nodes = ast.walk(ast.parse(cell.source))
        assert not any(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes), cell.source


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_no_name_is_assigned_in_two_cells(page):
    earlier_names = set()
    for cell in read_code_cells(page):
        names = find_assigned_names(cell.source)
        assert names & earlier_names == set()
        earlier_names |= names
