"""A package index on this computer. It serves the wheels that `.ci/editors` has fetched, or misbehaves."""

import fnmatch
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import ZipFile

from editors.real import EDITORS

WHEELS = EDITORS / "wheels"


@contextmanager
def serving(home: Path, mode: Path) -> Iterator[dict[str, str]]:
    """Gives an environment that uses this index, and has no `tell` unless it is in home/bin.

    The file `mode` says how the index behaves: "refusing", "cut off", "slow" or "fast".
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if mode.read_text() == "refusing":
                return self.send_error(403)
            name = self.path.strip("/")
            data = _contents(name)
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            half, troubled = len(data) // 2, fnmatch.fnmatch(name, "numpy-*.whl")
            with suppress(OSError):
                self.wfile.write(data[:half])
                while troubled and mode.read_text() == "slow":
                    time.sleep(0.1)
                if not (troubled and mode.read_text() == "cut off"):
                    self.wfile.write(data[half:])

        def log_message(self, *_: object) -> None:
            """Keep the test's output clean."""

    # The wheels are for the Python that runs the tests.
    (home / "bin").mkdir()
    (home / "bin/python3").symlink_to(Path(sys.executable).resolve())
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield {
                "HOME": str(home),
                "PATH": f"{home / 'bin'}:/usr/bin:/bin",
                "UV_DEFAULT_INDEX": f"http://127.0.0.1:{server.server_port}",
                "UV_HTTP_RETRIES": "0",
                "UV_PYTHON_DOWNLOADS": "never",
                "no_proxy": "127.0.0.1",
            }
        finally:
            server.shutdown()


def _contents(name: str) -> bytes:
    """Of a wheel, of its metadata, or of the page that lists a package's wheels."""
    if name.endswith(".whl"):
        return (WHEELS / name).read_bytes()
    if name.endswith(".metadata"):
        version = name.split("-")[1]
        with ZipFile(WHEELS / name.removesuffix(".metadata")) as wheel:
            return wheel.read(*fnmatch.filter(wheel.namelist(), f"*-{version}.dist-info/METADATA"))
    wheels = [wheel.name for wheel in WHEELS.glob(f"{name.replace('-', '_')}-*.whl")]
    return "".join(f'<a href="/{wheel}" data-core-metadata="true">{wheel}</a>' for wheel in wheels).encode()
