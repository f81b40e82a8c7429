"""The exercises as Markdown, for the printed (PDF) book."""

import re
from collections.abc import Iterable, Sequence

from ...formatting.cloze import BLANK_PATTERN, OPTION_SEPARATOR, fill_blanks
from ...formatting.mathml import render_math_markdown
from ..content.proofs import Proof
from ..content.recall import Prompt
from ..questions import Part, Problem

NO_BREAK_SPACE = "\u00a0"


def format_problems(title: str, problems: Sequence[Problem]) -> str:
    """Format problems and their solutions. They are numbered if there are several."""
    heading = f"**{render_math_markdown(title)}**"
    blocks = [heading]
    solutions = [heading]
    for number, problem in enumerate(problems, 1):
        prefix = f"({number}) " if len(problems) > 1 else ""
        blocks.append(render_math_markdown(prefix + problem.statement))
        for part in problem.parts:
            blocks.append(render_math_markdown(part.prompt))
            blocks.append(_format_option_list(part))
        answers = [f"Answer: {part.get_short_answer()}." for part in problem.parts if part.choices]
        solutions.append(render_math_markdown(" ".join([prefix, *problem.solution, *answers])))
    return "\n\n".join([*blocks, _format_solution_block(solutions)])


def format_inline_question(part: Part, explanation: str) -> str:
    """Format a multiple-choice question, with its options in one paragraph, and its solution."""
    prompt = render_math_markdown(part.prompt)
    choices = part.get_lettered_choices()
    options = " ".join(f"({letter}){NO_BREAK_SPACE}{text}" for letter, text in choices.items())
    answer = render_math_markdown(f"Answer: {part.get_short_answer()}. {explanation}")
    solution = _format_solution_block([f"{prompt} {answer}"])
    return f"**Question.** {prompt}\n\n{render_math_markdown(options)}\n\n{solution}"


def format_cloze_proofs(title: str, proofs: Iterable[Proof]) -> str:
    """Format proofs with their blanks empty, and the completed proofs as the solution."""
    blocks = []
    solutions = [f"**{title}**"]
    for proof in proofs:
        texts = [line.text for line in proof.get_correct_lines().values()]
        blocks.append(f"**{proof.title}.** {render_math_markdown(proof.goal)}")
        blocks.append(format_numbered_list(map(_replace_blanks_with_placeholders, texts)))
        completed_text = " ".join(map(fill_blanks, texts))
        solutions.append(f"**{proof.title}.** {render_math_markdown(completed_text)}")
    return "\n\n".join([*blocks, _format_solution_block(solutions)])


def format_recall_prompts(prompts: Sequence[Prompt]) -> str:
    """Format the prompts' questions, and their answers as the solution."""
    questions = format_numbered_list(prompt.question for prompt in prompts)
    answers = format_numbered_list(prompt.answer for prompt in prompts)
    solution = _format_solution_block(["**From memory**", answers])
    return f"{questions}\n\n{solution}"


def format_numbered_list(texts: Iterable[str]) -> str:
    return "\n".join(f"1. {render_math_markdown(text)}" for text in texts)


def _format_option_list(part: Part) -> str:
    items = []
    for letter, text in part.get_lettered_choices().items():
        items.append("- " + render_math_markdown(f"({letter}) {text}"))
    return "\n".join(items)


def _format_solution_block(paragraphs: Sequence[str]) -> str:
    """Wrap Markdown in the container that the PDF build moves to its solutions section."""
    return "```{container} printed-solution\n" + "\n\n".join(paragraphs) + "\n```"


def _replace_blanks_with_placeholders(text: str) -> str:
    """Replace a blank in maths with a square, and one in prose with its sorted options."""

    def format_placeholder(blank: re.Match[str]) -> str:
        is_in_math = text.count("$", 0, blank.start()) % 2 == 1
        if is_in_math:
            return r"\square "
        options = sorted(blank[1].split(OPTION_SEPARATOR))
        return f"({OPTION_SEPARATOR.join(options)})"

    return BLANK_PATTERN.sub(format_placeholder, text)
