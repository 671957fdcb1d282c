"""Runs examcheck from this checkout, setting up its environment first if need be.

python run.py check --source sample "Apollo 11 landed on the Moon in 1968."
python run.py test [PYTEST ARGUMENTS]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Written last, so that an interrupted set-up is simply done again.
STAMP = ENVIRONMENT / "examcheck-installed"
TEST_EXTRAS = "[ja,zh,zim,workers,dev]"


def fingerprint() -> str:
    """Changes with the requirements, and when the checkout moves, which breaks an editable install."""
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    return hashlib.sha256(os.fsencode(ROOT) + requirements).hexdigest()


def succeeds(*arguments: str, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    command = [str(PYTHON), *arguments]
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0


def create_environment() -> None:
    if PYTHON.exists() and succeeds("-m", "pip", "--version", quietly=True):
        return
    try:
        venv.create(ENVIRONMENT, symlinks=os.name != "nt", with_pip=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not create {ENVIRONMENT}: {error}\nOn Debian or Ubuntu, install python3-venv.")


def set_up(extras: str) -> None:
    stamp = STAMP.read_text(encoding="utf-8") if STAMP.exists() and PYTHON.exists() else ""
    if stamp in (fingerprint() + extras, fingerprint() + TEST_EXTRAS):
        return
    print(f"Installing examcheck into {ENVIRONMENT}. This takes a few minutes, once.", file=sys.stderr)
    STAMP.unlink(missing_ok=True)
    create_environment()
    install = ("-m", "pip", "install", "--disable-pip-version-check", "-c", "constraints.txt")
    if not succeeds(*install, "-e", f".{extras}"):
        sys.exit(
            "The installation failed: pip's message is above. Check the network and the free space, "
            f"then run this again. To start afresh, delete {ENVIRONMENT}."
        )
    STAMP.write_text(fingerprint() + extras, encoding="utf-8")


def hand_over(*arguments: str) -> None:
    # -P: a folder called `bot` or `engine` in the working folder must not stand in for ours.
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name == "nt":  # There, exec returns to the shell at once and loses the exit status.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run before anything has checked the version.
        sys.exit(f"examcheck needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up(TEST_EXTRAS)
        os.chdir(ROOT)
        hand_over("pytest", *arguments[1:])
    else:
        set_up("")
        hand_over("bot.terminal", *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
