"""The sentences of every view, written once. They are plain text: whoever shows them escapes them."""

from annotate.render.words.methods import methods_paragraph
from annotate.render.words.next_steps import advice, outlook

__all__ = ["advice", "methods_paragraph", "outlook"]
