"""Reads the program's --help, which it prints from the same table of commands that its parser uses."""

import re
import subprocess
from typing import NamedTuple

from harness import BINARY

COMMON_FLAGS = "Flags for every command"


class Command(NamedTuple):
    name: str
    section: str
    summary: str
    usage: str
    flags: dict[str, str]  # What each means, by its syntax, such as "-o, --output FILE".
    example: str


def help_of(*words: str) -> str:
    return subprocess.run([BINARY, *words, "--help"], capture_output=True, text=True, check=True).stdout


def lists_in(text: str) -> dict[str, dict[str, str]]:
    """Each heading's terms with their descriptions, which start beside the term or below it and may be wrapped."""
    return {heading: {term: " ".join(description.split())
                      for term, description in re.findall(r"^  (\S+(?: \S+)*)(.*(?:\n   .*)*)", entries, re.MULTILINE)}
            for heading, entries in re.findall(r"^(\w[^:\n]*):\n((?:  .*\n)+)", text, re.MULTILINE)}


def common_flags() -> dict[str, str]:
    return lists_in(help_of())[COMMON_FLAGS]


def all_commands() -> list[Command]:
    """In the order of the help."""
    commands = []
    for section, summaries in lists_in(help_of()).items():
        for name, summary in summaries.items() if section != COMMON_FLAGS else ():
            text = help_of(*name.split())
            commands.append(Command(name, section, summary, usage=text.partition("\nUsage: ")[2].partition("\n")[0],
                                    flags=lists_in(text).get("Flags", {}),
                                    example=text.partition("\nExample:\n")[2].strip()))
    return commands
