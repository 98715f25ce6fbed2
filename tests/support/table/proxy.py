"""nginx on loopback, with TLS and the settings that docs/joining.md gives for it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from johnville.table.web.server import LOOPBACK

HOST_NAME = "games.localhost"
"""A browser takes any name under localhost for loopback, but the server does not."""

_MANUAL = Path(__file__).parents[3] / "docs" / "joining.md"
_SETTINGS = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off; client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen {address} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        {location}
    }}
}}
"""
_CERTIFY = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"


def free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, port, server_port):
    # `./run test` unpacks one into its virtual environment.
    places = [os.environ["PATH"], "/usr/sbin", f"{sys.prefix}/nginx/usr/sbin"]
    if not (program := shutil.which("nginx", path=os.pathsep.join(places))):
        pytest.fail("This test needs `nginx` on PATH. On Debian, `./run test` fetches it.")
    [location] = re.findall(r"```nginx\n(.*?)```", _MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    location = location.replace(":8000", f":{server_port}")
    settings = _SETTINGS.format(address=f"{LOOPBACK}:{port}", location=location)
    (folder / "nginx.conf").write_text(settings)
    files = ["-subj", f"/CN={HOST_NAME}", "-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run([*_CERTIFY.split(), *files], cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not _is_listening(port):
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.02)
            yield
        finally:
            process.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
