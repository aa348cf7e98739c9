"""Getting and reading pretrained models, on tiny synthetic ones that need no extra."""

import json
import tomllib
from types import SimpleNamespace

import huggingface_hub
import ml_dtypes
import numpy as np
import pytest
from safetensors.numpy import save_file

import lexiscope as lx
from lexiscope.engine.commands.main import main
from lexiscope.engine.paths import ROOT
from lexiscope.engine.progress import Cancelled
from lexiscope.engine.spaces.transformers import extra, getting, model_folders

BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
WORD_PIECES = ["[UNK]", "[unused0]", "king", "##s", "queen", "!", "café"]
ROWS = np.arange(14, dtype=np.float32).reshape(7, 2)


def tiny_model(
    folder, model=None, decoder=None, table="bert.embeddings.word_embeddings", rows=ROWS
):
    model = model or {
        "type": "WordPiece",
        "unk_token": "[UNK]",
        "continuing_subword_prefix": "##",
        "max_input_chars_per_word": 100,
        "vocab": {piece: number for number, piece in enumerate(WORD_PIECES)},
    }
    parts = {"version": "1.0", "added_tokens": [], "model": model, "decoder": decoder}
    folder.mkdir(exist_ok=True)
    (folder / "tokenizer.json").write_text(json.dumps(parts))
    (folder / "config.json").write_text("{}")
    save_file({f"{table}.weight": rows}, folder / "model.safetensors")
    return folder


@pytest.mark.parametrize("dtype", [np.float32, np.float16, ml_dtypes.bfloat16])
def test_a_token_table_has_the_whole_words_less_their_mean(tmp_path, dtype):
    space = lx.token_table(tiny_model(tmp_path / "bert", rows=ROWS.astype(dtype)))
    assert space.labels == ["king", "queen", "café"]
    assert space.vectors.tolist() == [[-4, -4], [0, 0], [4, 4]]
    assert "3 of bert's 7 tokens" in space.notes[0]


def test_byte_level_tokens_become_plain_text_in_the_command_too(tmp_path):
    pieces = ["king", "Ġking", "ĠKing", "ĠcafÃ©", "ĠÃ", "Ġ,", "Ġ"]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    model = {"type": "WordLevel", "vocab": vocabulary, "unk_token": "Ġ"}
    folder = tiny_model(tmp_path / "gpt", model, BYTE_LEVEL, "transformer.wte")
    main(["convert", "--pretrained", str(folder), "--out", str(tmp_path / "words.txt")])
    space = lx.load(tmp_path / "words.txt")
    assert space.labels == ["king", "King", "café"]
    assert space.vectors[:, 0].tolist() == [-2, 0, 2]
    assert lx.token_table(folder, first=1).vectors.tolist() == [[-2, -2]]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.safetensors", None, "no safetensors"),
        ("model.safetensors", "damaged", "is damaged"),
        ("tokenizer.json", "{", "no tokenizer.json that can be read"),
        ("config.json", None, "no model's folder"),
        ("config.json", '{"transformers_weights": "adapter_model.bin"}', "no safetensors"),
        ("model.safetensors.index.json", '{"weight_map": {"a": "part.bin"}}', "no safetensors"),
        ("2_Dense/pytorch_model.bin", "stands in for a pickle", "no safetensors"),
        ("modules.json", '[{"type": "custom.Pooling"}]', "code of its own"),
        ("modules.json", "[1]", "is damaged"),
    ],
)
def test_a_model_that_is_unsafe_or_damaged_is_refused(tmp_path, name, content, cause):
    path = tiny_model(tmp_path / "model") / name
    path.parent.mkdir(exist_ok=True)
    if content is None:
        path.unlink()
    else:
        path.write_text(content)
    with pytest.raises(lx.Refusal, match=cause):
        lx.token_table(tmp_path / "model")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Stands in for Hugging Face, with one model. Gives the names of the files asked for."""
    source = tiny_model(tmp_path / "hub")
    names = [path.name for path in source.iterdir()] + [
        "pytorch_model.bin",
        "code.py",
        "onnx/a.json",
    ]
    asked = []

    def download(model, name, local_dir, token, tqdm_class):
        assert token is False
        asked.append(name)
        (local_dir / name).write_bytes((source / name).read_bytes())
        tqdm_class(total=10).update(10)

    listed = [SimpleNamespace(path=name, size=10) for name in names]
    monkeypatch.setattr(huggingface_hub.HfApi, "list_repo_tree", lambda *_, **__: listed)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return asked


def test_only_weights_and_settings_are_downloaded_and_only_once(hub):
    assert lx.token_table("someone/tiny").id == lx.token_table("someone/tiny").id
    assert sorted(hub) == ["config.json", "model.safetensors", "tokenizer.json"]
    assert model_folders.downloaded_models() == ["someone/tiny"]


def test_a_cancelled_download_leaves_nothing(hub, home):
    def cancel_midway(done, stage):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        getting.get_model("someone/tiny", progress=cancel_midway)
    assert len(hub) == 2 and not [path for path in home.rglob("*") if path.is_file()]


@pytest.mark.parametrize("name", ["", "bert", "a/b/c", "a/..", "a--b/c", "no such/folder"])
def test_what_is_no_name_and_no_folder_is_refused_before_any_request(hub, name):
    with pytest.raises(lx.Refusal, match="name on Hugging Face"):
        lx.token_table(name)
    assert not hub


def test_without_the_extra_the_refusal_has_its_line_and_nothing_is_downloaded(hub, monkeypatch):
    monkeypatch.setattr(extra, "LIBRARIES", ("a_library_that_is_absent",))
    corpus = lx.from_texts(["Der Hund bellt"])
    for call in (
        lambda: lx.embed(corpus, "multilingual"),
        lambda: lx.embed(corpus, "someone/tiny"),
        lambda: lx.next_token("The"),
        lambda: lx.fill_blank("The ___"),
    ):
        with pytest.raises(lx.Refusal) as refusal:
            call()
        assert str(refusal.value).endswith(extra.install_line())
    assert not hub
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["optional-dependencies"]["transformers"] == list(extra.REQUIREMENTS)
    manual = (ROOT / "docs" / "pretrained.md").read_text("utf-8")
    assert all(requirement in manual for requirement in extra.REQUIREMENTS)
