"""Operations on sphinx-proof's proof nodes, shared by the HTML and LaTeX transforms."""

from docutils import nodes

PROOF_LABEL = "Proof."


def find_proofs(doctree: nodes.document) -> list[nodes.admonition]:
    return [node for node in doctree.findall(nodes.admonition) if node["ids"] == ["proof"]]


def italicize_proof_label(proof: nodes.admonition) -> None:
    first_text = next(proof.findall(nodes.Text))
    remaining_text = nodes.Text(first_text.removeprefix(PROOF_LABEL))
    first_text.parent.replace(first_text, [nodes.emphasis("", PROOF_LABEL), remaining_text])
