"""Decrypts a Continuum checkpoint and prints it as JSON, following docs/checkpoint-format.md.

    python3 decrypt_checkpoint.py handoff.hcc

The passphrase comes from HERMES_CONTINUUM_PASSPHRASE or a prompt. Needs the `cryptography` package.
"""

import base64
import getpass
import hashlib
import json
import os
import struct
import sys
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

PREFIX = struct.Struct(">8sHH")


def decrypt(file: bytes, passphrase: str) -> dict[str, object]:
    body, checksum = file[:-32], file[-32:]
    if len(body) < PREFIX.size or hashlib.sha256(body).digest() != checksum:
        raise ValueError("the file is damaged, or is not a checkpoint")
    magic, version, length = PREFIX.unpack_from(body)
    if (magic, version) != (b"HGUARDCP", 1):
        raise ValueError("the file is not a checkpoint of format 1")

    header, ciphertext = body[: PREFIX.size + length], body[PREFIX.size + length :]
    manifest = json.loads(header[PREFIX.size :])
    kdf = manifest["kdf"]
    if not (2**14 <= kdf["n"] <= 2**18 and kdf["r"] == 8 and 1 <= kdf["p"] <= 4):
        raise ValueError("the key parameters are out of bounds")

    scrypt = Scrypt(base64.b64decode(kdf["salt"]), length=32, n=kdf["n"], r=kdf["r"], p=kdf["p"])
    cipher = AESGCM(scrypt.derive(passphrase.encode()))
    try:
        payload = cipher.decrypt(base64.b64decode(manifest["nonce"]), ciphertext, header)
    except InvalidTag:
        raise ValueError("wrong passphrase, or the file was tampered with") from None
    return {"manifest": manifest, "payload": json.loads(payload)}


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    passphrase = os.environ.get("HERMES_CONTINUUM_PASSPHRASE") or getpass.getpass("Passphrase: ")
    try:
        print(json.dumps(decrypt(Path(sys.argv[1]).read_bytes(), passphrase), indent=2))
    except (OSError, ValueError) as error:
        sys.exit(f"{sys.argv[1]}: {error}")


if __name__ == "__main__":
    main()
