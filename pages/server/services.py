"""What starts and stops with the app: the job queue, the compiler, tidying and the scripts."""

import asyncio
import os
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module

import streamlit as st
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from lexiscope.engine.jobs.pools import ClusterPool, LocalPool, lone_worker
from lexiscope.engine.jobs.queue import Queue
from lexiscope.engine.jobs.sign_in import remove_sign_in_page
from lexiscope.engine.jobs.warm_up import compile_everything
from lexiscope.engine.paths import ROOT
from lexiscope.engine.workspace.people import showcase, tidy
from lexiscope.pages.server.files import send_file, send_plotly
from lexiscope.pages.server.hall import hall_routes
from lexiscope.pages.server.maps import map_routes
from lexiscope.pages.server.welcome import base_path, own_url, welcome_owner
from lexiscope.pages.server.whole_fragments import send_fragments_whole

FIRST_PAGE_SECONDS = 5
COMPILER_NICENESS = 19


@cache
def queue() -> Queue:
    address = os.environ.get("LEXISCOPE_SCHEDULER")
    return Queue(ClusterPool(address) if address else LocalPool())


def routes() -> list[BaseRoute]:
    """Plotly's script and ours, so that no page needs the network; downloads; and the hall."""
    base = base_path()
    return [
        Route(f"{base}/scripts/plotly.js", send_plotly),
        Mount(f"{base}/scripts", StaticFiles(directory=ROOT / "pages" / "static")),
        Route(f"{base}/files/{{token}}/{{name}}", send_file),
        *map_routes(base),
        *hall_routes(base),
    ]


def _load_ahead() -> None:
    """Do, while the browser loads, what the first page would otherwise wait for."""
    showcase()
    import_module("lexiscope.engine.figures.theme").figure().to_json()


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    send_fragments_whole()
    jobs = queue()
    compiler = lone_worker(COMPILER_NICENESS, idle_seconds=1)
    jobs.run.announce(own_url())
    welcome_owner()

    async def chores() -> None:
        await asyncio.sleep(FIRST_PAGE_SECONDS)
        jobs.pool.prepare()
        if not os.environ.get("LEXISCOPE_NO_WARM_UP"):
            compiler.submit(compile_everything)
        while True:
            await asyncio.to_thread(tidy)
            await asyncio.sleep(3600)

    threading.Thread(target=_load_ahead, daemon=True).start()
    task = asyncio.create_task(chores())
    try:
        yield
    finally:
        task.cancel()
        jobs.close()
        jobs.pool.close()
        compiler.shutdown(kill_workers=True)
        remove_sign_in_page()
