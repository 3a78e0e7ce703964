"""Drafts to hold against the voice of texts/. A model wrote these, and those."""

import json
from pathlib import Path

TEXTS = Path(__file__).with_name("texts")

ALIKE = (
    "I've had a go at the gate — it's been dragging since the snow. I didn't have a hinge, so I went to "
    "see Ted, and he hadn't got one either. We had a cup of tea. I don't know where the morning went, but "
    "Jean says that's what I always say, and I can't say she's wrong.\n"
)
UNALIKE = (
    "Effective infrastructure maintenance requires comprehensive documentation of operational procedures, "
    "systematic evaluation of environmental conditions, and continuous collaboration among organizational "
    "stakeholders whose responsibilities include procurement, inspection, certification, and replacement "
    "of components identified as potentially vulnerable to deterioration during periods of increased "
    "utilization across regional distribution facilities.\n"
)
SEMICOLONS = (
    "I went to the shop; it was shut; I went to Ted's; he was out; I didn't mind; I'd got the dog with me; "
    "we sat on the wall a bit; it came on to rain; we went home the long way; Jean had the kettle on, so "
    "that was all right.\n"
)


def documents(tell, *arguments):
    return json.loads(tell(*arguments, "--format", "json").stdout)["documents"]


def compared(tell, text, *options):
    """What `tell voice check` says of a text."""
    Path("draft.md").write_text(text, encoding="utf-8")
    return documents(tell, "voice", "check", "draft.md", "--voice", "voice.json", *options)[0]["voice"]


def checked(tell, text):
    """What `tell check` says of it."""
    Path("draft.md").write_text(text, encoding="utf-8")
    return documents(tell, "check", "--no-models", "draft.md")[0]
