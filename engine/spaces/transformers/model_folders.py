"""Pretrained models on this computer: downloaded ones by hub name, and any other by its folder.

Only safetensors weights are ever read, and no code that comes with a model is run.
"""

import hashlib
import json
import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from lexiscope.engine.errors import Refusal
from lexiscope.engine.paths import downloads

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
GPT2 = "distilbert/distilgpt2"
BERT = "distilbert/distilbert-base-uncased"


@dataclass(frozen=True)
class Known:
    """A model that the app offers. `short_name` also names it in Python and in commands."""

    short_name: str
    title: str
    megabytes: int


KNOWN = {
    MULTILINGUAL: Known("multilingual", "Multilingual MiniLM", 485),
    GPT2: Known("distilgpt2", "DistilGPT2", 356),
    BERT: Known("distilbert", "DistilBERT", 269),
}
HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
USED_SUFFIXES = (".safetensors", ".json", ".txt", ".model")
PICKLES = ("pytorch_model.bin", "adapter_model.bin")
CHECKSUM_FILE = "checksum"
LOADING_OPTIONS = {"local_files_only": True, "trust_remote_code": False}


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    title: str
    checksum: str

    @property
    def weight_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.path.glob("*.safetensors"))


def model_named(model: str | os.PathLike[str]) -> str | None:
    """A folder's full path or a model's full hub name, or None if `model` is neither."""
    typed = os.fspath(model).strip()
    for name, known in KNOWN.items():
        if typed == name or typed.casefold() in (known.short_name, known.title.casefold()):
            return name
    folder = os.path.expanduser(typed)  # noqa: PTH111
    if typed and os.path.isdir(folder):  # noqa: PTH112
        return str(Path(folder).resolve())
    if not isinstance(model, str):
        return None
    for name in KNOWN:
        if typed == name.partition("/")[2]:
            return name
    return typed if is_hub_name(typed) else None


def is_hub_name(model: str) -> bool:
    return HUB_NAME.fullmatch(model) is not None and "--" not in model and ".." not in model


def title_of_model(model: str) -> str:
    if model in KNOWN:
        return KNOWN[model].title
    return model if is_hub_name(model) else Path(model).name


def folder_of(model: str) -> Path:
    if is_hub_name(model):
        return downloads() / "models" / model.replace("/", "--")
    return Path(model)


def is_here(model: str) -> bool:
    return (folder_of(model) / "config.json").is_file()


def downloaded_models() -> list[str]:
    folders = sorted(downloads().glob("models/*--*"))
    names = [folder.name.replace("--", "/") for folder in folders]
    return [name for name in names if is_hub_name(name) and is_here(name)]


def located(model: str) -> ModelFolder:
    """A model that is here and is safe to load. This never touches the network."""
    path = folder_of(model)
    title = title_of_model(model)
    if not is_hub_name(model):
        check_folder(path, title)
        return ModelFolder(path, title, checksum_of(path))
    if not is_here(model):
        raise Refusal(
            f"{title} is not on this computer. Its owner can add it on the Documents page, "
            f"under Models, or with lx.download({model!r})."
        )
    stored = path / CHECKSUM_FILE
    if stored.is_file():
        return ModelFolder(path, title, stored.read_text())
    check_folder(path, title)
    return ModelFolder(path, title, checksum_of(path))


def check_folder(path: Path, title: str) -> None:
    """Refuse a model whose loading would unpickle a file or run its own code."""
    if not (path / "config.json").is_file():
        raise Refusal(f"“{title}” is no model's folder: it needs config.json and safetensors.")
    modules = _json_in(path / "modules.json", list)
    is_foreign = any(
        not str(module.get("type")).startswith("sentence_transformers.") for module in modules
    )
    if is_foreign:
        raise Refusal(f"{title} brings code of its own, which is never run. Choose another model.")
    has_weights = any(path.glob("model*.safetensors"))
    pickles = [file for name in PICKLES for file in path.rglob(name)]
    if not has_weights or any(not any(file.parent.glob("model*.safetensors")) for file in pickles):
        raise no_safetensors(title)
    shards = _json_in(path / "model.safetensors.index.json", dict).get("weight_map", {})
    renamed = _json_in(path / "config.json", dict).get("transformers_weights")
    named = [*shards.values(), renamed] if renamed else list(shards.values())
    if any(".safetensors" not in Path(str(name)).suffixes[-2:] for name in named):
        raise no_safetensors(title)


def no_safetensors(title: str) -> Refusal:
    return Refusal(
        f"{title} has no safetensors weights. Other formats can run code when they are read, so "
        "they are never loaded. Choose a model that has model.safetensors."
    )


def used_files(path: Path) -> list[Path]:
    """What a model needs: the files at its top, and those of modules such as `1_Pooling`."""
    files = [*path.glob("*"), *path.glob("[0-9]*_*/*")]
    return sorted(file for file in files if file.suffix in USED_SUFFIXES and file.is_file())


def checksum_of(path: Path) -> str:
    files = tuple(used_files(path))
    return _checksum(files, tuple((file.stat().st_size, file.stat().st_mtime_ns) for file in files))


@lru_cache(16)
def _checksum(files: tuple[Path, ...], stamps: object) -> str:
    """`stamps` change when a file does, so that it is read again."""
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:24]


def _json_in(path: Path, kind: type) -> Any:
    """A file's list or dictionary, which is empty if there is no such file."""
    if not path.is_file():
        return kind()
    try:
        content = json.loads(path.read_bytes())
    except ValueError:
        content = None
    is_list_of_others = isinstance(content, list) and not all(isinstance(x, dict) for x in content)
    if not isinstance(content, kind) or is_list_of_others:
        raise Refusal(f"The model's {path.name} is damaged. Download or copy the model again.")
    return content
