"""Downloads that have to be tried again, and the causes of those that fail."""

import select
import socket
import ssl
import threading
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from models.served import PAIR, Hub, serving

# The waits between tries are the client's own. Taking them out keeps these tests quick.
NO_WAITING = "import time; time.sleep = lambda seconds: None"


def failure(hub, pair=PAIR, **options):
    result = hub.run("models", "fetch", pair, before=NO_WAITING, **options)
    [line] = result.stderr.splitlines()
    assert result.returncode == 2
    return line.removeprefix(f"tell: cannot download {pair.partition(',')[0]}: ")


def downloads(hub, **variables):
    """Whether one model arrives. No graphs are built, which would take longer than the rest of a test."""
    fetch = "from tell_models import hub; hub.locate('tiny/observer', True, print); raise SystemExit"
    return hub.run(before=f"{NO_WAITING}; {fetch}", **variables).returncode == 0


@pytest.fixture
def deaf(cache):
    """A port that refuses connections until it is told to listen."""
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        yield port


def test_a_busy_hub_and_dropped_connections_are_tried_again(hub):
    faults = {"HEAD": [429, 429, None, "drop", 503, "drop"], "GET": [429, "drop", None, "cut", None, "cut"]}
    hub.fault = lambda request: ((left := faults[request.split()[0]]) and left.pop(0)) or None
    assert (downloads(hub), faults) == (True, {"HEAD": [], "GET": []})


@pytest.mark.parametrize(
    ("method", "fault", "cause"),
    [
        ("HEAD", 429, "the hub is limiting requests"),
        ("GET", 429, "the hub is limiting requests"),
        ("HEAD", "drop", "the connection was dropped at every try"),
        ("GET", "cut", "the connection was dropped at every try"),
    ],
)
def test_a_fault_that_lasts_is_named(hub, cache, method, fault, cause):
    hub.fault = lambda request: fault if request.startswith(method) else None
    assert failure(hub).startswith(cause)
    assert not [path for path in cache.glob("downloads/*") if path.is_dir()]


def test_a_model_that_the_hub_lacks(hub):
    assert failure(hub, "tiny/other,tiny/performer") == "no such model, or it needs a login (HTTP 404)"


def test_offline_mode(hub):
    assert failure(hub, HF_HUB_OFFLINE="1").startswith("offline mode is on: unset HF_HUB_OFFLINE")
    assert not hub.requests


def test_a_preset_that_transformers_downloads_itself(deaf):
    pytest.importorskip("transformers")
    code = "from tell_models import embedding; embedding.Encoder('some/encoder', 'it', True, 'abc1234')"
    result = Hub(f"http://127.0.0.1:{deaf.getsockname()[1]}").run(before=f"{NO_WAITING}; {code}")
    assert "ModelError: cannot download some/encoder: the hub cannot be reached" in result.stderr


def test_no_network(deaf):
    hub = Hub(f"http://127.0.0.1:{deaf.getsockname()[1]}")
    assert failure(hub) == "the hub cannot be reached: run `tell models fetch` when online"
    deaf.listen()
    assert failure(hub, HF_HUB_ETAG_TIMEOUT="1").startswith("the hub did not answer in time")


def test_a_certificate_that_is_not_trusted_and_the_remedy(tiny, tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test hub")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem, file = serialization.Encoding.PEM, tmp_path / "hub.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + secret)
    (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(file)
    with serving(tiny, tls) as hub:
        cause = failure(hub)
        assert cause.startswith("the hub's certificate is not trusted (self") and "SSL_CERT_FILE" in cause
        assert downloads(hub, SSL_CERT_FILE=str(file))


def test_a_download_goes_through_a_socks_proxy(hub):
    port, connections = int(hub.address.rpartition(":")[2]), []

    class Socks(StreamRequestHandler):
        """Takes the two messages of a SOCKS5 greeting, and then relays to the hub."""

        def handle(self):
            for answer in (b"\5\0", b"\5\0\0\1" + bytes(6)):
                connections.append(self.request.recv(300))
                self.request.sendall(answer)
            with socket.create_connection(("127.0.0.1", port)) as onward:
                other = {onward: self.request, self.request: onward}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(2**16):
                    other[ready].sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        arrived = downloads(hub, ALL_PROXY=f"socks5://127.0.0.1:{proxy.server_address[1]}")
        proxy.shutdown()
    assert arrived and connections


@pytest.mark.parametrize(
    ("scheme", "cause"),
    [
        ("socks5", "the hub cannot be reached through your SOCKS proxy"),
        ("http", "the hub cannot be reached through your proxy"),
        ("socks", "your proxy's address must start with"),
    ],
)
def test_a_proxy_that_fails_is_named_without_its_password(hub, deaf, scheme, cause):
    said = failure(hub, ALL_PROXY=f"{scheme}://me:hunter2@127.0.0.1:{deaf.getsockname()[1]}")
    assert said.startswith(cause) and "hunter2" not in said
