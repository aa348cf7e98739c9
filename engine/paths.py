"""Where the app's own files are, and where it may write."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"


def home() -> Path:
    """The folder that holds the workspace: `LEXISCOPE_HOME`, or the platform's data folder."""
    import platformdirs

    chosen = os.environ.get("LEXISCOPE_HOME") or platformdirs.user_data_dir("lexiscope", False)
    return Path(chosen).expanduser().resolve()


def downloads() -> Path:
    """The folder for pretrained vectors and models that the user asked to fetch."""
    return home() / "downloads"
