"""What the rules and the fixes say: whole sentences with an id and named fields, in one catalogue a language."""

from msgraphlint.messages.message import Line, Message, Text
from msgraphlint.messages.rendering import origin_sentence, render

__all__ = ["Line", "Message", "Text", "origin_sentence", "render"]
