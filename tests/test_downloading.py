"""Each download against a site on loopback that misbehaves. What it serves is synthetic."""

import gzip
import hashlib
import shutil
import ssl
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from lexiscope.engine import downloading
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.thesaurus.wordnet import fetch_wordnet
from lexiscope.engine.spaces.transformers import minilm_files
from lexiscope.engine.spaces.vector_files.pretrained import fetch_pretrained
from tests.corpus_files import zipped

PATIENCE = 0.5
MODEL = b"stands in for a model's file " * 40
BODIES = {
    ".gz": gzip.compress(b"2 2\nowl 1 2\nbarn 3 4\n"),
    ".zip": zipped({"wordnet/data.noun": "00000001 03 n 02 owl 0 hooter 0 000 | a bird\n"}),
}


class Site(BaseHTTPRequestHandler):
    """The first part of the path says how it behaves."""

    def do_HEAD(self):
        self.answer(with_body=False)

    def do_GET(self):
        self.answer(with_body=True)

    def answer(self, with_body):
        _, behaviour, rest = self.path.split("/", 2)
        body = next((BODIES[end] for end in BODIES if rest.endswith(end)), MODEL)
        if behaviour in ("moved", "circling"):
            target = "sound" if behaviour == "moved" else behaviour
            self.begin(302, 0, Location=f"/{target}/{rest}")
        elif behaviour == "missing":
            self.begin(404, 0)
        elif behaviour == "silent":
            self.server.closing.wait()
        else:
            if behaviour == "portal":
                body = b"<html>Sign in to use this network</html>"
            digest = hashlib.sha1(body).hexdigest()
            self.begin(200, len(body), **{"ETag": f'"{digest}"', "X-Repo-Commit": digest})
            if with_body:
                self.wfile.write(
                    body[: len(body) // 2] if behaviour in ("cut", "stalled") else body
                )
                if behaviour == "stalled":
                    self.server.closing.wait()

    def begin(self, status, length, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": str(length), **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def site(certificate=None):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    server.closing = threading.Event()
    scheme = "http"
    if certificate:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, certificate.with_suffix(".key"))
        server.socket = context.wrap_socket(server.socket, server_side=True)
        scheme = "https"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield f"{scheme}://127.0.0.1:{server.server_port}"
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """Signed by itself, so that nothing trusts it."""
    if not shutil.which("openssl"):
        pytest.skip("needs the openssl command")
    path = tmp_path_factory.mktemp("site") / "site.pem"
    command = "openssl req -x509 -nodes -days 2 -newkey rsa:2048 -subj /CN=test"
    files = ["-out", path, "-keyout", path.with_suffix(".key")]
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*command.split(), *files, *names], check=True, capture_output=True)
    return path


def vectors(url, monkeypatch):
    assert fetch_pretrained("glove-twitter-100", 2, store=url).labels == ["owl", "barn"]


def wordnet(url, monkeypatch):
    assert fetch_wordnet(address=f"{url}/wordnet.zip").labels == ["owl", "hooter"]


def minilm(url, monkeypatch):
    from huggingface_hub import constants, file_download
    from huggingface_hub.utils import _http

    pytest.importorskip("onnxruntime")
    template = url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", PATIENCE)
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", PATIENCE)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    for module in (file_download, _http):  # its waits between attempts
        clock = SimpleNamespace(**vars(module.time) | {"sleep": lambda seconds: None})
        monkeypatch.setattr(module, "time", clock)
    arrived = []

    def install(folder):
        names = (minilm_files.TOKENISER, f"onnx/{minilm_files.NETWORK}")
        arrived.extend((folder / name).read_bytes() for name in names)

    monkeypatch.setattr(minilm_files, "install", install)
    minilm_files.download()
    assert arrived == [MODEL, MODEL]


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloading, "TIMEOUT_SECONDS", PATIENCE)


def kept_files(home):
    return [path for path in home.rglob("*") if path.is_file()]


EACH = pytest.mark.parametrize("fetch", [vectors, wordnet, minilm])


@EACH
def test_a_redirect_is_followed(fetch, monkeypatch):
    with site() as url:
        fetch(f"{url}/moved", monkeypatch)


@EACH
@pytest.mark.parametrize(
    ("behaviour", "message"),
    [("cut", "broke off"), ("stalled", "stalled"), ("missing", "error 404")],
)
def test_a_failure_is_named_and_leaves_nothing_in_the_way_of_a_second_try(
    fetch, behaviour, message, monkeypatch, home
):
    with site() as url:
        with pytest.raises(Refusal, match=message):
            fetch(f"{url}/{behaviour}", monkeypatch)
        assert not kept_files(home)
        fetch(f"{url}/sound", monkeypatch)


@pytest.mark.parametrize("fetch", [vectors, wordnet])
@pytest.mark.parametrize(
    ("behaviour", "message"),
    [("silent", "stalled"), ("circling", "redirected"), ("portal", "damaged")],
)
def test_a_network_that_answers_for_the_site_is_refused(
    fetch, behaviour, message, monkeypatch, home
):
    with site() as url, pytest.raises(Refusal, match=message):
        fetch(f"{url}/{behaviour}", monkeypatch)
    assert not kept_files(home)


@EACH
def test_a_bad_certificate_is_not_taken_for_being_offline(fetch, certificate, monkeypatch, home):
    with site(certificate) as url, pytest.raises(Refusal, match="certificate"):
        fetch(f"{url}/sound", monkeypatch)
    with pytest.raises(Refusal, match="offline"):
        fetch(f"{url}/sound", monkeypatch)
    assert not kept_files(home)


@pytest.mark.skipif(sys.platform != "linux", reason="only OpenSSL reads SSL_CERT_FILE")
@pytest.mark.parametrize("fetch", [vectors, wordnet])
def test_a_certificate_that_the_system_trusts_is_accepted(fetch, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with site(certificate) as url:
        fetch(f"{url}/sound", monkeypatch)
