"""Putting a model on this computer, from Hugging Face or from a folder. Only the owner does."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any

from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Cancelled, Progress, quiet
from lexiscope.engine.spaces.transformers import extra, minilm_files, model_folders
from lexiscope.engine.spaces.transformers.model_folders import KNOWN, Known, title_of_model

MINILM = minilm_files.REPOSITORY
OFFERED = {MINILM: Known("minilm", "MiniLM", minilm_files.MEGABYTES)} | KNOWN
MODULE_FOLDER = re.compile(r"\.|\d+_\w+")


def has_model(model: str) -> bool:
    if model == MINILM:
        return minilm_files.is_installed()
    return model_folders.is_here(model)


def can_run(model: str) -> bool:
    """Whether the model is here, with the libraries that it needs."""
    return has_model(model) and (model == MINILM or extra.has_extra())


def ensure_model(model: str, progress: Progress = quiet) -> None:
    """Download a hub's model, unless it is here."""
    if model_folders.is_hub_name(model) and not has_model(model):
        get_model(model, progress=progress)


def get_model(
    model: str, source: str | None = None, occasion: float = 0, progress: Progress = quiet
) -> bool:
    """From the folder `source`, or else from the hub. `occasion` only keys a job."""
    folder = Path(os.path.expanduser(source)) if source else None  # noqa: PTH111
    if model == MINILM:
        return minilm_files.install(folder) if folder else minilm_files.download(progress)
    if not model_folders.is_hub_name(model):
        raise Refusal(
            f"“{model[:80]}” is neither a folder nor a name on Hugging Face, such as "
            "intfloat/e5-small-v2."
        )
    with _draft_of(model) as draft:
        if folder:
            _copy(folder, draft, progress)
        else:
            _download(model, draft, progress)
    return True


def name_for_folder(folder: str) -> str:
    """The name under which a copy of a folder is kept."""
    stem = re.sub(r"[^A-Za-z0-9]+", "-", Path(folder).name).strip("-")
    for name in KNOWN:
        if stem == name.partition("/")[2]:
            return name
    return f"local/{stem or 'model'}"


@contextmanager
def _draft_of(model: str) -> Iterator[Path]:
    """An empty folder that becomes the model's once it is whole and has been checked."""
    destination = model_folders.folder_of(model)
    destination.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft", dir=destination.parent) as scratch:
        draft = Path(scratch) / "new"
        draft.mkdir()
        yield draft
        model_folders.check_folder(draft, title_of_model(model))
        (draft / model_folders.CHECKSUM_FILE).write_text(model_folders.checksum_of(draft))
        if destination.exists():
            destination.rename(Path(scratch) / "old")
        draft.rename(destination)


def _copy(folder: Path, draft: Path, progress: Progress) -> None:
    model_folders.check_folder(folder, folder.name)
    files = model_folders.used_files(folder)
    for done, file in enumerate(files):
        progress(done / len(files), f"Copying {file.name}")
        copy = draft / file.relative_to(folder)
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(file, copy)


def _download(model: str, draft: Path, progress: Progress) -> None:
    """No token and no usage statistics are sent."""
    from huggingface_hub import HfApi, constants, hf_hub_download
    from tqdm import tqdm

    constants.HF_HUB_DISABLE_TELEMETRY = True
    title = title_of_model(model)
    progress(0, "Connecting")
    with _explained(model):
        listed = list(HfApi().list_repo_tree(model, recursive=True, token=False))
    sizes = {file.path: getattr(file, "size", 0) for file in listed if _is_used(file.path)}
    if not any(name.endswith(".safetensors") for name in sizes):
        raise model_folders.no_safetensors(title)
    total = sum(sizes.values())
    if total > shutil.disk_usage(draft).free:
        raise Refusal(f"{title} takes {total / 1e6:,.0f} MB, and the disk lacks room. Free some.")
    arrived = 0

    class Reporting(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal arrived
            arrived += int(n or 0)
            progress(min(arrived / total, 1), f"{arrived / 1e6:,.0f} of {total / 1e6:,.0f} MB")

    with _explained(model):
        for name in sizes:
            hf_hub_download(model, name, local_dir=draft, token=False, tqdm_class=Reporting)


def _is_used(name: str) -> bool:
    path = PurePosixPath(name)
    is_placed = MODULE_FOLDER.fullmatch(str(path.parent)) is not None
    return is_placed and path.suffix in model_folders.USED_SUFFIXES


@contextmanager
def _explained(model: str) -> Iterator[None]:
    from lexiscope.engine.downloading import explain_failure

    try:
        yield
    except Cancelled:
        raise
    except Exception as problem:  # the client passes on its HTTP library's own errors
        if getattr(getattr(problem, "response", None), "status_code", None) in (401, 403, 404):
            raise Refusal(
                f"Hugging Face has no open model named “{model}”, and it is no folder here. "
                "Check the name, or download the model yourself and give its folder."
            ) from problem
        raise explain_failure(problem, title_of_model(model)) from problem
