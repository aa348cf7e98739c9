"""Getting all-MiniLM-L6-v2 (Apache 2.0). Only `download` touches the network."""

import os
import tempfile
from pathlib import Path

from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.paths import downloads
from lexiscope.engine.progress import Progress, quiet

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TOKENISER, NETWORK = "tokenizer.json", "model_quantized.onnx"
MEGABYTES = 24
ABSENT = (
    "The MiniLM model is not on this computer. Its owner can add it on the Documents page, "
    "under Models. The other methods work without it."
)


def folder() -> Path:
    return downloads() / "all-MiniLM-L6-v2"


def is_installed() -> bool:
    return (folder() / NETWORK).is_file() and (folder() / TOKENISER).is_file()


def get(source: str | None, occasion: float, progress: Progress = quiet) -> bool:
    """From a folder, or else from the hub. `occasion` only keys the job."""
    return install(Path(os.path.expanduser(source))) if source else download(progress)  # noqa: PTH111


def download(progress: Progress = quiet) -> bool:
    """Fetch the two files from Hugging Face, sending no token and no usage statistics."""
    from huggingface_hub import constants, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True
    downloads().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=downloads()) as draft:
        for done, name in ((0.0, TOKENISER), (0.1, f"onnx/{NETWORK}")):
            progress(done, f"Downloading {name}")
            try:
                hf_hub_download(REPOSITORY, name, local_dir=draft, token=False)
            except Exception as problem:  # the client passes on its HTTP library's own errors
                raise Refusal(
                    "MiniLM could not be downloaded from huggingface.co. Check the connection, "
                    f"or copy {REPOSITORY} to a folder and give that."
                ) from problem
        progress(0.9, "Checking the model")
        return install(Path(draft))


def install(source: Path) -> bool:
    """Copy the model from a folder, once it has been seen to run. Full precision also serves."""
    from lexiscope.engine.spaces.transformers.minilm import Encoder

    places = [source / part / name for name in (NETWORK, "model.onnx") for part in ("onnx", "")]
    network = next(filter(Path.is_file, places), None)
    if network is None or not (source / TOKENISER).is_file():
        raise Refusal(
            f"That folder needs {TOKENISER} and {NETWORK} (or model.onnx) of {REPOSITORY}."
        )
    try:
        Encoder(source / TOKENISER, network).embed(["a test"])
    except Exception as problem:  # neither library has an error type of its own
        raise Refusal(
            f"Those files are damaged or not MiniLM. Copy {REPOSITORY} again."
        ) from problem
    folder().mkdir(parents=True, exist_ok=True)
    for original, name in ((source / TOKENISER, TOKENISER), (network, NETWORK)):
        with atomic_write(folder() / name) as file:
            file.write(original.read_bytes())
    return True
