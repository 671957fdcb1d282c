"""Finds the English templates that can reach a Discord user. Run it to list those that lack a translation."""

import ast
import builtins
import json
from pathlib import Path

from discord import app_commands

from bot.chat.client import COMMANDS
from bot.translation import LOCALES, catalogue

ROOT = Path(__file__).parents[2]
TERMINAL_ONLY = (
    "bot/terminal",
    "bot/chat/serve.py",
    "bot/log/backup.py",
    "engine/settings.py",
)


def templates():
    return {*in_commands(COMMANDS), *(template for tree in _trees() for template in in_source(tree))}


def in_source(tree):
    """The first argument of `say` and of our errors: every class named like one, but Python's own."""
    for node in ast.walk(tree):
        name = getattr(node.func, "id", "") if isinstance(node, ast.Call) and node.args else ""
        if name == "say" or (name.endswith("Error") and not hasattr(builtins, name)):
            assert not isinstance(node.args[0], ast.JoinedStr), (
                f"An f-string cannot be translated: {ast.unparse(node)}"
            )
            if isinstance(node.args[0], ast.Constant):
                yield node.args[0].value


def in_commands(commands):
    for command in commands:
        if isinstance(command, app_commands.ContextMenu):
            yield command.name
            continue
        yield command.description
        if isinstance(command, app_commands.Group):
            yield from in_commands(command.commands)
            continue
        for parameter in command.parameters:
            yield parameter.description
            yield from (choice.name for choice in parameter.choices if choice.name != choice.value)


def _trees():
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("engine/**/*.py")):
        if not path.relative_to(ROOT).as_posix().startswith(TERMINAL_ONLY):
            yield ast.parse(path.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for template in sorted(templates()):
        if any(template not in catalogue(locale) for locale in LOCALES):
            print(json.dumps(template, ensure_ascii=False))
