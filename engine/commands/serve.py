"""Open the app, for one person or for a class."""

import argparse
import os
import runpy
import socket
import sys
import threading
import webbrowser

from lexiscope.engine.errors import Refusal
from lexiscope.engine.paths import ROOT, home

DEFAULT_PORT = 8501


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, help=f"default: the first free one from {DEFAULT_PORT}")
    add("--share", action="store_true", help="let a class in, each with a private workspace")
    add("--address", help="the address to listen on; default: loopback, or all with --share")
    add("--host", action="append", default=[], help="a public host name that leads to the app")
    add("--scheduler", metavar="ADDRESS", help="run jobs on this Dask cluster")
    add("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> None:
    from lexiscope.engine.jobs.pools import ClusterPool
    from lexiscope.engine.workspace.people import owner_key

    address = args.address or ("0.0.0.0" if args.share else "127.0.0.1")
    port = _free_port(address, args.port)
    key = owner_key()
    flags = [f"--server.address={address}", f"--server.port={port}", "--server.headless=true"]
    flags.append("--logger.hideWelcomeMessage=true")
    if args.host:
        flags += [
            f"--server.allowedHosts={host}" for host in ["localhost", "127.0.0.1", *args.host]
        ]
        flags += [
            f"--server.corsAllowedOrigins={s}://{host}"
            for host in args.host
            for s in ("http", "https")
        ]
    if args.scheduler:
        ClusterPool(args.scheduler).shutdown()
        os.environ["LEXISCOPE_SCHEDULER"] = args.scheduler
    local = f"http://{'localhost' if address in ('0.0.0.0', '127.0.0.1') else address}:{port}/"
    print(f"Lexiscope is at {local}   (Ctrl+C stops it)", flush=True)
    if args.share or args.host:
        os.environ["LEXISCOPE_SHARE"] = "1"
        _invite(args.host, address, port)
    if not args.no_browser:
        link = (
            local
            if address == "127.0.0.1" and not (args.share or args.host)
            else f"{local}?owner={key}"
        )
        threading.Thread(target=_open_when_ready, args=(address, port, link), daemon=True).start()
    sys.argv = ["streamlit", "run", str(ROOT / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def _free_port(address: str, chosen: int | None) -> int:
    if chosen is not None and not 0 < chosen < 65536:
        raise Refusal("A port is a number from 1 to 65535.")
    for port in [chosen] if chosen else range(DEFAULT_PORT, DEFAULT_PORT + 100):
        try:
            socket.create_server((address, port)).close()
        except OSError as problem:
            cause = os.strerror(problem.errno) if problem.errno and problem.errno > 0 else problem
        else:
            return port
    raise Refusal(
        f"Cannot listen on {address}:{port}: {cause}. Choose another --port or --address."
    )


def _invite(hosts: list[str], address: str, port: int) -> None:
    """The hall sees this, so the owner's key is not in it."""
    import segno

    if hosts:
        link = f"https://{hosts[0]}/" if address == "127.0.0.1" else f"http://{hosts[0]}:{port}/"
    else:
        link = f"http://{_network_address() if address == '0.0.0.0' else address}:{port}/"
    print(f"\nThe class joins at {link}\n")
    segno.make(link, micro=False).terminal(compact=True)
    print("\nTo be the owner in another browser, add ?owner=KEY to the address.")
    print(f"The key is in {home() / 'owner.key'}", flush=True)


def _network_address() -> str:
    """This machine's address on its busiest network, found without sending anything."""
    import psutil

    traffic = psutil.net_io_counters(pernic=True)
    found = [
        (traffic[name].bytes_recv, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in traffic
        and entry.family == socket.AF_INET
        and not entry.address.startswith(("127.", "169.254."))
    ]
    return str(max(found, default=(0, "localhost"))[1])


def _open_when_ready(address: str, port: int, link: str) -> None:
    pause = threading.Event()
    while not pause.wait(0.1):
        with socket.socket() as probe:
            if probe.connect_ex((address.replace("0.0.0.0", "127.0.0.1"), port)) == 0:
                webbrowser.open(link)
                return
