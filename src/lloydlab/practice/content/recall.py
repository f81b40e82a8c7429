"""Loads the recall prompts from recall.toml."""

from pathlib import Path
from typing import NamedTuple

from .toml_table import CONTENT_DIRECTORY, read_toml
from .tracking import TrackedMapping

RECALL_PATH = CONTENT_DIRECTORY / "recall.toml"


class Prompt(NamedTuple):
    """The two sides of a flashcard."""

    question: str
    answer: str


def load_prompts(path: Path) -> dict[str, dict[str, Prompt]]:
    """Return the prompts by chapter, then by prompt ID."""
    prompts_by_chapter: dict[str, dict[str, Prompt]] = {}
    chapter_by_prompt_id: dict[str, str] = {}
    for chapter, chapter_table in read_toml(path).get_entries().items():
        prompts = {}
        for prompt_id, entry in chapter_table.get_entries().items():
            if prompt_id in chapter_by_prompt_id:
                other_chapter = chapter_by_prompt_id[prompt_id]
                raise entry.create_error(f"duplicate ID: [{other_chapter}.{prompt_id}] also has it")
            chapter_by_prompt_id[prompt_id] = chapter
            entry.reject_unknown_fields("question", "answer")
            prompts[prompt_id] = Prompt(entry.get_text("question"), entry.get_text("answer"))
        prompts_by_chapter[chapter] = prompts
    return prompts_by_chapter


_prompts_by_chapter = load_prompts(RECALL_PATH)
_all_prompts = {
    prompt_id: prompt
    for prompts in _prompts_by_chapter.values()
    for prompt_id, prompt in prompts.items()
}
PROMPTS_BY_CHAPTER = TrackedMapping("prompts by chapter", RECALL_PATH, _prompts_by_chapter)
ALL_PROMPTS = TrackedMapping("all prompts", RECALL_PATH, _all_prompts)
