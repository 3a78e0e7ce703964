"""A certificate authority that lives for one test run, and manifests signed under it."""

import io
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import c2pa
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

MODEL = "trainedAlgorithmicMedia"
_SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><text>A draft.</text></svg>'
_IPTC = "http://cv.iptc.org/newscodes/digitalsourcetype/"


@dataclass(frozen=True)
class Signer:
    key: ec.EllipticCurvePrivateKey
    certificate: str
    root: str

    def sign(self, path: Path, source: str = MODEL, *later: dict, generated: str | None = None) -> Path:
        """Writes the sidecar. `generated` is the relationship of an ingredient that a model made."""
        builder = _builder(source, *later)
        if generated == "parentOf":
            builder = c2pa.Builder({})
            builder.set_intent(c2pa.C2paBuilderIntent.EDIT)
        builder.set_no_embed()
        if generated:
            # The library takes an ingredient's manifest only from a format that can embed one.
            ingredient, kind = io.BytesIO(), "image/svg+xml"
            _builder(MODEL).sign(self._signer(), kind, io.BytesIO(_SVG), ingredient)
            builder.add_ingredient({"relationship": generated}, kind, io.BytesIO(ingredient.getvalue()))
        sidecar, text = path.with_name(f"{path.name}.c2pa"), io.BytesIO(path.read_bytes())
        sidecar.write_bytes(builder.sign(self._signer(), "text/markdown", text, io.BytesIO()))
        return sidecar

    def _signer(self) -> c2pa.Signer:
        return c2pa.Signer.from_callback(
            lambda data: self.key.sign(data, ec.ECDSA(hashes.SHA256())),
            c2pa.C2paSigningAlg.ES256,
            self.certificate,
        )


def _builder(source: str, *later: dict) -> c2pa.Builder:
    actions = [{"action": "c2pa.created", "digitalSourceType": _IPTC + source}, *later]
    return c2pa.Builder({"assertions": [{"label": "c2pa.actions", "data": {"actions": actions}}]})


def edited_by_a_model() -> dict:
    return {"action": "c2pa.edited", "digitalSourceType": _IPTC + "compositeWithTrainedAlgorithmicMedia"}


def new_signer(name: str = "Test Press") -> Signer:
    root, own = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    return Signer(own, _certificate(name, own, root), _certificate("Test Root", root, root))


def _name(name: str) -> x509.Name:
    return x509.Name(
        [x509.NameAttribute(oid, name) for oid in (NameOID.COMMON_NAME, NameOID.ORGANIZATION_NAME)]
    )


def _certificate(name: str, key: ec.EllipticCurvePrivateKey, issuer: ec.EllipticCurvePrivateKey) -> str:
    is_root, public, now, day = key is issuer, key.public_key(), datetime.now(UTC), timedelta(days=1)
    usage = x509.KeyUsage(not is_root, False, False, False, False, is_root, is_root, False, False)
    builder = (
        x509.CertificateBuilder(
            _name("Test Root"), _name(name), public, x509.random_serial_number(), now - day, now + day
        )
        .add_extension(x509.BasicConstraints(is_root, None), critical=True)
        .add_extension(usage, critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(public), critical=False)
        .add_extension(
            x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer.public_key()), critical=False
        )
    )
    if not is_root:
        builder = builder.add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.EMAIL_PROTECTION]), False)
    return builder.sign(issuer, hashes.SHA256()).public_bytes(serialization.Encoding.PEM).decode()
