"""Getting all-MiniLM-L6-v2 (Apache 2.0). Only `download` touches the network."""

import tempfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.libraries import has_library, require_library
from lexiscope.engine.paths import downloads
from lexiscope.engine.progress import Progress, quiet

if TYPE_CHECKING:
    from lexiscope.engine.spaces.transformers.encoder import Encoder

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TOKENISER = "tokenizer.json"
NETWORK = "model_quantized.onnx"
FULL_PRECISION = "model.onnx"
LIBRARIES = ("onnxruntime", "onnx")
MEGABYTES = 24
ABSENT = (
    "The MiniLM model is not on this computer. Its owner can add it on the Documents page, "
    "under Models. The other methods work without it."
)


@dataclass(frozen=True)
class ModelFiles:
    tokeniser: Path
    network: Path
    checksum: str


def folder() -> Path:
    return downloads() / "all-MiniLM-L6-v2"


def is_installed() -> bool:
    has_files = (folder() / NETWORK).is_file() and (folder() / TOKENISER).is_file()
    return has_files and all(map(has_library, LIBRARIES))


def located(source: str | Path = "") -> ModelFiles:
    """The model's files in a folder, or else the installed ones. Full precision also serves."""
    _require_libraries()
    if not source and not is_installed():
        raise Refusal(ABSENT)
    root = Path(source or folder())
    network = network_in(root)
    tokeniser = root / TOKENISER
    if network is None or not tokeniser.is_file():
        raise Refusal(
            f"That folder needs {TOKENISER} and {NETWORK} (or {FULL_PRECISION}) of {REPOSITORY}."
        )
    stamps = tuple((path.stat().st_size, path.stat().st_mtime_ns) for path in (tokeniser, network))
    return ModelFiles(tokeniser, network, _checksum(tokeniser, network, stamps))


def network_in(root: Path) -> Path | None:
    places = [root / part / name for name in (NETWORK, FULL_PRECISION) for part in ("onnx", "")]
    return next(filter(Path.is_file, places), None)


@lru_cache(8)
def _checksum(tokeniser: Path, network: Path, stamps: object) -> str:
    """`stamps` change when a file does, so that it is read again."""
    return fingerprint(tokeniser.read_bytes(), network.read_bytes())


def working_encoder(files: ModelFiles) -> "Encoder":
    """The model, once it has been seen to run."""
    from lexiscope.engine.spaces.transformers.encoder import Encoder

    try:
        encoder = Encoder(files.tokeniser, files.network)
        encoder.embed(["a test"])
    except Exception as problem:  # neither library has an error type of its own
        raise Refusal(
            f"Those files are damaged or not MiniLM. Download or copy {REPOSITORY} again."
        ) from problem
    return encoder


def download(progress: Progress = quiet) -> bool:
    """Fetch the two files from Hugging Face, sending no token and no usage statistics."""
    from huggingface_hub import constants, hf_hub_download

    from lexiscope.engine.downloading import explain_failure

    _require_libraries()
    constants.HF_HUB_DISABLE_TELEMETRY = True
    downloads().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=downloads()) as draft:
        for done, name in ((0.0, TOKENISER), (0.1, f"onnx/{NETWORK}")):
            progress(done, f"Downloading {name}")
            try:
                hf_hub_download(REPOSITORY, name, local_dir=draft, token=False)
            except Exception as problem:  # the client passes on its HTTP library's own errors
                raise explain_failure(problem, "MiniLM") from problem
        progress(0.9, "Checking the model")
        return install(Path(draft))


def install(source: Path) -> bool:
    """Copy the model from a folder, once it has been seen to run."""
    files = located(source)
    working_encoder(files)
    folder().mkdir(parents=True, exist_ok=True)
    for original, name in ((files.tokeniser, TOKENISER), (files.network, NETWORK)):
        with atomic_write(folder() / name) as file:
            file.write(original.read_bytes())
    return True


def _require_libraries() -> None:
    for library in LIBRARIES:
        require_library(library, "MiniLM")
