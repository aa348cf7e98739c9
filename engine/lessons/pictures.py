"""A picture from a lesson's own folder."""

from base64 import b64encode
from dataclasses import dataclass
from html import escape
from pathlib import Path

from lexiscope.engine.errors import Refusal

LARGEST = 5_000_000  # bytes
KINDS = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}


@dataclass(frozen=True)
class Picture:
    folder: Path
    name: str

    def checked_path(self) -> Path:
        """Links are followed first, so that none leads out of the folder."""
        try:
            path = (self.folder / self.name).resolve()
        except (OSError, RuntimeError, ValueError):
            raise Refusal(f"“{self.name}” cannot be a file's name. Change it.") from None
        if not path.is_relative_to(self.folder.resolve()):
            raise Refusal(f"“{self.name}” is outside the lesson's folder. Copy it in.")
        if path.suffix.lower() not in KINDS:
            raise Refusal(f"“{self.name}” is not a picture. Use one of: {', '.join(KINDS)}.")
        if not path.is_file():
            raise Refusal(f"“{self.name}” is not in the lesson's folder. Copy it in.")
        if path.stat().st_size > LARGEST:
            raise Refusal(f"“{self.name}” has more than {LARGEST:,} bytes. Make it smaller.")
        return path

    def address(self) -> str:
        path = self.checked_path()
        return f"data:{KINDS[path.suffix.lower()]};base64,{b64encode(path.read_bytes()).decode()}"

    def html(self, description: str) -> str:
        """As an `img`, in which a browser runs no script of an SVG and fetches nothing for it."""
        return f'<img class="lx-picture" src="{self.address()}" alt="{escape(description)}">'
