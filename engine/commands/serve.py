"""Open the app, for one person or for a class."""

import argparse
import os
import runpy
import socket
import sys

from lexiscope.engine.errors import Refusal
from lexiscope.engine.paths import ROOT, home

DEFAULT_PORT = 8501
LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, help=f"default: the first free one from {DEFAULT_PORT}")
    add("--share", action="store_true", help="let a class in, each with a private workspace")
    add("--address", help="the address to listen on; default: loopback, or all with --share")
    add("--host", action="append", default=[], help="a public host name that leads to the app")
    add("--scheduler", metavar="ADDRESS", help="run jobs on this Dask cluster")
    add("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> None:
    from lexiscope.engine.workspace.store import Workspace

    Workspace(home()).open()  # one that cannot be used is refused here, in a line
    address = args.address or (EVERYWHERE if args.share else LOOPBACK)
    port = _free_port(address, args.port)
    if args.scheduler:
        from lexiscope.engine.jobs.pools import ClusterPool

        ClusterPool(args.scheduler).close()
        os.environ["LEXISCOPE_SCHEDULER"] = args.scheduler
    if address == LOOPBACK and not (args.share or args.host):
        # The owner's link follows. A plain one here would be clicked first, and make a visitor.
        print(f"Lexiscope is starting on port {port}.   (Ctrl+C stops it)", flush=True)
    else:
        host = "localhost" if address in (EVERYWHERE, LOOPBACK) else address
        print(f"Lexiscope is at http://{host}:{port}/   (Ctrl+C stops it)", flush=True)
    if args.share or args.host:
        os.environ["LEXISCOPE_SHARE"] = "1"
        link = _class_link(args.host, address, port)
        os.environ["LEXISCOPE_CLASS_LINK"] = link
        _invite(link)
    if not args.no_browser:
        os.environ["LEXISCOPE_OPEN_BROWSER"] = "1"
    sys.argv = ["streamlit", "run", str(ROOT / "app.py"), *_flags(args.host, address, port)]
    runpy.run_module("streamlit", run_name="__main__")


def _flags(hosts: list[str], address: str, port: int) -> list[str]:
    flags = [
        f"--server.address={address}",
        f"--server.port={port}",
        "--server.headless=true",
        "--logger.hideWelcomeMessage=true",
    ]
    if hosts:
        flags += [f"--server.allowedHosts={host}" for host in ["localhost", LOOPBACK, *hosts]]
    for host in hosts:
        flags.append(f"--server.corsAllowedOrigins=http://{host}")
        flags.append(f"--server.corsAllowedOrigins=https://{host}")
    return flags


def _free_port(address: str, chosen: int | None) -> int:
    if chosen is not None and not 0 < chosen < 65536:
        raise Refusal("A port is a number from 1 to 65535.")
    ports = [chosen] if chosen else range(DEFAULT_PORT, DEFAULT_PORT + 100)
    for port in ports:
        try:
            socket.create_server((address, port)).close()
        except OSError as problem:
            cause = os.strerror(problem.errno) if problem.errno and problem.errno > 0 else problem
        else:
            return port
    raise Refusal(
        f"Cannot listen on {address}:{port}: {cause}. Choose another --port or --address."
    )


def _class_link(hosts: list[str], address: str, port: int) -> str:
    if hosts and address == LOOPBACK:  # only a proxy can lead here
        return f"https://{hosts[0]}/"
    if hosts:
        return f"http://{hosts[0]}:{port}/"
    if address == EVERYWHERE:
        return f"http://{_network_address()}:{port}/"
    return f"http://{address}:{port}/"


def _invite(link: str) -> None:
    import segno

    print(f"\nThe class joins at {link}\n")
    segno.make(link, micro=False).terminal(compact=True)
    print(flush=True)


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
