"""What `run` decides before it installs anything, and, in CI, a whole first run."""

import ast
import importlib
import os
import shutil
import subprocess

import pytest

from lexiscope.engine.errors import Refusal
from lexiscope.engine.libraries import require_library
from lexiscope.engine.paths import ROOT

SCRIPTS = ("bootstrap", "installer", "layout")


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module


@pytest.mark.parametrize("name", SCRIPTS)
def test_an_old_python_can_read_the_scripts(name):
    source = (ROOT / "scripts" / f"{name}.py").read_text(encoding="utf-8")
    assert ast.parse(source, feature_version=(3, 8)).body


def test_pips_settings_reach_uv(script, tmp_path, monkeypatch):
    (tmp_path / "pip.conf").write_text(
        "[global]\nindex-url = https://general.invalid\nproxy = http://proxy.invalid\n"
        "[install]\nindex-url = https://campus.invalid/simple\n"
        f"extra-index-url =\n  https://a.invalid\n  {(tmp_path / 'gone').as_uri()}\n"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PIP_FIND_LINKS", f"{tmp_path} https://b.invalid {tmp_path / 'gone'}")
    for name in ("PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_PROXY"):
        monkeypatch.delenv(name, raising=False)
    installer = script("installer")
    variables = installer.uv_variables(installer.pip_settings())
    assert variables["UV_INDEX_URL"] == "https://campus.invalid/simple"
    assert variables["UV_EXTRA_INDEX_URL"] == "https://a.invalid"
    assert variables["UV_FIND_LINKS"] == f"{tmp_path},https://b.invalid"
    assert variables["HTTPS_PROXY"] == "http://proxy.invalid"


@pytest.mark.parametrize(
    ("line", "usable"),
    [("version = 3.11.7", True), ("version_info = 3.13", True), ("version = 3.14.0", False)],
)
def test_an_environment_is_kept_only_if_its_python_will_do(script, tmp_path, line, usable):
    bootstrap = script("bootstrap")
    (tmp_path / "pyvenv.cfg").write_text(f"home = /usr/bin\n{line}\n")
    assert not bootstrap.is_usable(tmp_path)
    python = bootstrap.program(tmp_path, "python")
    python.parent.mkdir()
    python.touch()
    assert bootstrap.is_usable(tmp_path) == usable


@pytest.mark.parametrize(
    ("markers", "left_out"),
    [
        ({"platform_version": "Darwin Kernel Version 21.6.0: Mon"}, {"onnx", "onnxruntime"}),
        ({"platform_version": "Darwin Kernel Version 24.1.0: Thu"}, set()),
        ({"sys_platform": "linux", "platform_machine": "aarch64"}, {"openTSNE"}),
    ],
)
def test_a_library_is_left_out_only_where_it_has_no_wheel(script, markers, left_out):
    mac = {"sys_platform": "darwin", "platform_machine": "arm64", "platform_version": ""}
    lines = script("check_wheels").requirements_on(mac | markers).splitlines()
    names = {line.partition(">")[0] for line in lines}
    assert {"onnx", "onnxruntime", "openTSNE"} - names == left_out


def test_a_feature_without_its_library_says_so():
    require_library("numpy", "A map")
    with pytest.raises(Refusal, match="t-SNE needs the library no_such_library"):
        require_library("no_such_library", "t-SNE")


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="runs the shell script")
def test_a_first_run_sets_up_and_a_second_only_starts(tmp_path):
    """In a copy with one small requirement, and an engine that prints its arguments."""
    copy = tmp_path / "a folder"
    shutil.copytree(ROOT / "scripts", copy / "scripts")
    shutil.copy(ROOT / "run", copy)
    (copy / "requirements.txt").write_text("segno\n")
    (copy / "engine.py").write_text("import pip, segno, sys\nprint(sys.argv[1:])\nsys.exit(3)\n")
    command = [copy / "run", "one", "two words"]
    first = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (first.returncode, first.stdout) == (3, "['one', 'two words']\n"), first.stderr
    second = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (second.returncode, second.stdout, second.stderr) == (3, first.stdout, "")
