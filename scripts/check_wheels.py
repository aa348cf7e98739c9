"""Check with uv's resolver that the base install needs no compiler on any supported computer."""

import subprocess
import sys

from installer import Installer
from layout import PYTHONS, ROOT
from packaging.requirements import Requirement

# uv's name for it, then sys_platform and platform_machine, then the version of macOS.
COMPUTERS = {
    "Windows x64": ("x86_64-pc-windows-msvc", "win32", "AMD64", None),
    "Intel Mac, macOS 12": ("x86_64-apple-darwin", "darwin", "x86_64", 12),
    "Intel Mac, macOS 13": ("x86_64-apple-darwin", "darwin", "x86_64", 13),
    "Apple silicon, macOS 12": ("aarch64-apple-darwin", "darwin", "arm64", 12),
    "Apple silicon, macOS 13": ("aarch64-apple-darwin", "darwin", "arm64", 13),
    "Linux x86": ("x86_64-manylinux_2_28", "linux", "x86_64", None),
    "Linux Arm": ("aarch64-manylinux_2_28", "linux", "aarch64", None),
}
DARWIN_LEAD = 9  # macOS 12 is Darwin 21


def requirements_on(markers: dict[str, str]) -> str:
    """The markers are settled here, because uv knows no `platform_version` of another system."""
    wanted = []
    for line in (ROOT / "requirements.txt").read_text().splitlines():
        text = line.partition("#")[0].strip()
        if text:
            requirement = Requirement(text)
            if requirement.marker is None or requirement.marker.evaluate(markers):
                wanted.append(text.partition(";")[0])
    return "\n".join(wanted)


def resolves(installer: Installer, computer: str, python: str) -> bool:
    platform, system, machine, macos = COMPUTERS[computer]
    markers = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    markers["platform_version"] = ""
    variables = dict(installer.variables)
    if macos:
        markers["platform_version"] = f"Darwin Kernel Version {macos + DARWIN_LEAD}.6.0"
        variables["MACOSX_DEPLOYMENT_TARGET"] = f"{macos}.0"
    command = [installer.uv, "pip", "compile", "-", "--quiet", *installer.options]
    command += ["--python-platform", platform, "--python-version", python]
    ended = subprocess.run(
        command, input=requirements_on(markers), text=True, env=variables, stdout=subprocess.PIPE
    )
    print(f"{computer}, Python {python}: {'FAILED' if ended.returncode else 'ok'}", flush=True)
    return ended.returncode == 0


if __name__ == "__main__":
    installer = Installer()
    results = [resolves(installer, name, python) for name in COMPUTERS for python in PYTHONS]
    sys.exit(0 if all(results) else 1)
