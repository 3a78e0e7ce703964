"""Verify a sidecar manifest with c2pa-python, which is never allowed the network."""

import io
import json
import ssl
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from tell_engine.errors import TellError
from tell_engine.instruments.credentials import Manifest, Share
from tell_engine.providers import Reader
from tell_models.errors import failing_as, require_extra
from tell_models.store import Progress

_OFFLINE = {
    "verify": {"remote_manifest_fetch": False, "ocsp_fetch": False},
    # An identity assertion can name a did:web address, which would be looked up.
    "core": {"allowed_network_hosts": [], "decode_identity_assertions": False},
}
_SOURCE_TYPES: dict[str, Share] = {
    "trainedAlgorithmicMedia": "whole",
    "trainedAlgorithmicData": "whole",
    "compositeWithTrainedAlgorithmicMedia": "part",
    "compositedWithTrainedAlgorithmicMedia": "part",
    "compositeSynthetic": "part",
}
_UNTRUSTED = "signingCredential.untrusted"
_TEXT_CHANGED = "assertion.dataHash.mismatch"
_LONGEST_NAME = 80

Json = Mapping[str, Any]


def open_reader(progress: Progress, anchors: str | None) -> Reader[tuple[bytes, bytes], Manifest]:
    """Reads a file's bytes and its manifest's. `anchors` holds the certificates to trust, as PEM."""
    require_extra("checking Content Credentials", "credentials", "c2pa")
    trust = {} if anchors is None else {"trust": {"trust_anchors": _checked(anchors)}}
    with failing_as("c2pa-python cannot be used"):
        import c2pa

        return Reader.of(partial(_verify, c2pa.Context.from_dict(_OFFLINE | trust)))


def _checked(anchors: str) -> str:
    """The library passes over what it cannot parse, and every signer would seem untrusted."""
    text = anchors.encode("ascii", "ignore").decode()
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=text)
    except (ssl.SSLError, ValueError) as error:
        raise TellError("the trust anchors are not certificates in PEM form") from error
    return anchors


def _verify(context: Any, signed: tuple[bytes, bytes]) -> Manifest:
    import c2pa

    content, manifest = signed
    try:
        report = _report(context, content, manifest)
    except c2pa.C2paError:
        return Manifest("unusable", fault="it is damaged, or is not C2PA")
    if (state := report.get("validation_state")) in ("Trusted", "Valid"):
        active = report["manifests"][report["active_manifest"]]
        names = active.get("signature_info", {})
        signer = (names.get("issuer") or names.get("common_name") or "")[:_LONGEST_NAME]
        return Manifest("trusted" if state == "Trusted" else "valid", signer, _by_model(report))
    faults = _faults(report)
    if faults == {_TEXT_CHANGED}:
        unix = content.replace(b"\r\n", b"\n")
        others = {unix, unix.replace(b"\n", b"\r\n")} - {content}
        if any(not _faults(_report(context, other, manifest)) for other in others):
            return Manifest("tampered", fault="only the line ends have changed since it was signed")
        return Manifest("tampered", fault="the text has changed since it was signed")
    if any(fault.endswith(".mismatch") for fault in faults - {_TEXT_CHANGED}):
        return Manifest("tampered", fault="the manifest has changed since it was signed")
    # An expired certificate, for one, is nobody's tampering.
    return Manifest("unusable", fault=", ".join(sorted(faults)) or "it has no signed claim")


def _report(context: Any, content: bytes, manifest: bytes) -> Json:
    import c2pa

    with c2pa.Reader("text/markdown", io.BytesIO(content), manifest, context=context) as reader:
        return dict(json.loads(reader.json()))


def _faults(report: Json) -> set[str]:
    return {status["code"] for status in report.get("validation_status", ())} - {_UNTRUSTED}


def _by_model(report: Json) -> Share | None:
    """A model's draft that was then edited, or is one ingredient of several, is a part."""
    manifests, active = report["manifests"], report["active_manifest"]
    declared = set(_declared(manifests[active]))
    if ("c2pa.created", "whole") in declared:
        return "whole"
    lineage = [active]
    for label in lineage:
        declared.update(_declared(manifests[label]))
        for ingredient in manifests[label].get("ingredients", ()):
            source = ingredient.get("active_manifest")
            if _is_in_the_text(ingredient) and source in manifests.keys() - lineage:
                lineage.append(source)
    return "part" if declared else None


def _is_in_the_text(ingredient: Json) -> bool:
    """A generated picture, or a source that was only consulted, says nothing of who wrote the words."""
    relationship, is_text = ingredient.get("relationship"), str(ingredient.get("format")).startswith("text/")
    return relationship == "parentOf" or (relationship == "componentOf" and is_text)


def _declared(manifest: Json) -> Iterator[tuple[str, Share]]:
    """Each action that names a model as its source."""
    for assertion in manifest.get("assertions", ()):
        if assertion["label"].startswith("c2pa.actions"):
            for action in assertion["data"].get("actions", ()):
                if share := _SOURCE_TYPES.get(str(action.get("digitalSourceType")).rpartition("/")[2]):
                    yield action.get("action"), share
