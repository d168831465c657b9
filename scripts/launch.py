"""Sets up .venv and then runs something in it, on any system: launch.py run|test ARGUMENT..., or launch.py setup EXTRA.

It keeps to what an old Python can read, so that it can say that the Python is too old.
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def venv_works() -> bool:
    """Its Python is a link to the host's, which an upgrade may have removed, or swapped for another version."""
    try:
        made_by = re.search(r"(?m)^version\w* *= *(\d+)\.(\d+)", (VENV / "pyvenv.cfg").read_text("utf-8", "replace"))
        if not made_by:
            return False
        probe = f"import pip, sys; sys.exit(not (3, 11) <= sys.version_info[:2] == ({made_by[1]}, {made_by[2]}))"
        return not subprocess.run([PYTHON, "-I", "-c", probe], capture_output=True).returncode
    except OSError:
        return False


def set_up(extra: str) -> None:
    """Install Noughty with that extra, unless pyproject.toml and Python are as they were last time."""
    stamp = VENV / f"installed-{extra}"
    wanted = f"{ROOT} {hashlib.sha256((ROOT / 'pyproject.toml').read_bytes()).hexdigest()}"
    if not venv_works():
        if sys.version_info < (3, 11):  # noqa: UP036
            sys.exit("error: Noughty needs Python 3.11 or later; install it, or set PYTHON to its path")
        python = getattr(sys, "_base_executable", sys.executable)  # This may be running in the broken .venv.
        if subprocess.call([python, "-m", "venv", "--clear", str(VENV)], stdout=sys.stderr):
            sys.exit("error: could not make .venv; on Debian or Ubuntu, install python3-venv")
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print("Installing Noughty into .venv. This takes a minute, once.", file=sys.stderr)
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".[{extra}]"]
    if code := subprocess.call(install, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(code)
    stamp.write_text(wanted, "utf-8")


def become(*arguments: str) -> None:
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child too, which stops in its own time.
    sys.exit(subprocess.call([PYTHON, *arguments]))


def main(job: str, *arguments: str) -> None:
    if job == "setup":
        set_up(*arguments)
    elif job == "run":
        set_up("demo")
        # Paths in the arguments are the caller's, so stay in their folder, and still find the project's .env.
        if not Path(".env").is_file() and (ROOT / ".env").is_file():
            os.environ.setdefault("TTT_ENV_FILE", str(ROOT / ".env"))
        become("-P", "-m", "bot", *arguments)
    else:
        set_up("dev")
        os.chdir(ROOT)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start hundreds of processes.
        workers = min(12, (os.cpu_count() or 2) + 2)  # More than the cores, since many tests wait for a process.
        become("-m", "pytest", "-n", str(workers), "--dist", "worksteal", *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
