"""Spaced repetition: the recall prompts, and the progress line that counts those that are due."""

from ...display.components import Output
from ...formatting.build_flag import is_book_build
from ...validation.arguments import validate_choice
from ..content.recall import ALL_PROMPTS, PROMPTS_BY_CHAPTER
from .component import Checkpoint, render_exercise
from .print_markdown import format_recall_prompts


def recall(chapter: str | None = None) -> Output:
    """Show recall prompts as flashcards. A known prompt is due again after 1, 3, 7, then 14 days.

    Args:
        chapter: The chapter whose prompts to show, such as ``"sandwich"``. By default, all.

    Returns:
        An exercise to display as the last line of a cell.

    Raises:
        ValueError: If `chapter` has no prompts.
    """
    if chapter is None:
        prompts = dict(ALL_PROMPTS)
        checkpoint = None
    else:
        validate_choice(chapter, "chapter", PROMPTS_BY_CHAPTER)
        prompts = PROMPTS_BY_CHAPTER[chapter]
        checkpoint = Checkpoint("recall", list(prompts), "recall from memory")
    context = {"prompts": prompts}
    html = render_exercise("recall", "Recall", "recall", context, {}, checkpoint=checkpoint)
    markdown = format_recall_prompts(list(prompts.values()))
    text = "\n".join(prompt.question for prompt in prompts.values())
    return Output(html, markdown, text)


def progress() -> Output:
    """Show the next unfinished exercise, the due prompts, and buttons that manage saved work.

    Returns:
        A line to display as the last line of a cell. Until there is saved work, it offers only
        the import.
    """
    # A notebook cannot link to a page of the site.
    context = {"recall_url": "recall.html" if is_book_build() else ""}
    script_data = {"promptIds": list(ALL_PROMPTS)}
    html = render_exercise("progress", "Your work", "progress", context, script_data)
    return Output(html, "<!-- Paper keeps no work. -->", "<your work: show it in a notebook>")
