"""The folder of downloaded and prepared models. A model is in it whole, or not at all."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from engine.errors import ExamcheckError, SetupError


def cache_folder() -> Path:
    return Path(os.environ.get("EXAMCHECK_CACHE") or user_cache_path("examcheck", appauthor=False))


def prepared(name: str, prepare: Callable[[Path], object]) -> Path:
    """The folder `name`, which `prepare` fills the first time. The name must change when its content does."""
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    partial = folder.with_name(f"{name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                prepare(partial)
                partial.rename(folder)
    except ExamcheckError:
        raise
    except Exception as error:  # Each download client has failures of its own, with no common base.
        raise SetupError(
            "Could not fetch the model {name} into {folder}: {cause}. "
            "Check the network and the free space, then try again.",
            name=name,
            folder=folder.parent,
            cause=error,
        ) from error
    return folder
