"""The format of keys and notes: against Go's sumdb/note and openssl, both ways, and as people save a note."""

import base64
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from fairpage.receipts.keys import BadKey, SigningKey, read_signing_key, read_verifier_keys
from fairpage.receipts.note import sign_note
from tests.rig.command import fairpage
from tests.rig.manual import blocks
from tests.rig.processes import missing
from tests.rig.records import hostile, live
from tests.rig.signing import KEY, OTHER_KEY, VKEY, forged, receipt_for

GOPATH = "/usr/share/gocode"
NOTE = receipt_for(live())
TEXT = NOTE.partition("\n\n")[0] + "\n"
# The DER that comes before a raw Ed25519 key (RFC 8410).
PRIVATE_DER = bytes.fromhex("302e020100300506032b657004220420")


def run(*command, stdin="", **options):
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=True, **options).stdout


@pytest.fixture(scope="module")
def go(tmp_path_factory):
    if not (shutil.which("go") and Path(GOPATH, "src/golang.org/x/mod/sumdb/note").is_dir()):
        missing("Go and golang.org/x/mod")
    folder = tmp_path_factory.mktemp("go")
    environ = os.environ | {"GOPATH": GOPATH, "GO111MODULE": "off", "GOCACHE": str(folder), "CGO_ENABLED": "0"}
    run("go", "build", "-o", folder / "peer", Path(__file__).with_name("peer.go"), env=environ)
    return lambda *arguments, stdin="": run(folder / "peer", *arguments, stdin=stdin)


def contradicts(judge, note, keys=VKEY):
    return [params["reason"] for params in judge(forged(), note, keys)] == ["commitment"]


@pytest.mark.slow
def test_go_takes_our_keys_and_opens_our_notes(go):
    setting, vkey = fairpage("keygen", "game.example/fair").output.splitlines()
    secret = setting.removeprefix("FAIRPAGE_SIGNING_KEY=")
    note = receipt_for(hostile(), read_signing_key(secret))
    text = go("open", vkey, stdin=note)
    assert text.count("\n") == 2 and go("sign", secret, stdin=text) == note
    with pytest.raises(subprocess.CalledProcessError):
        go("open", vkey, stdin=note.replace("finished", "playing"))


@pytest.mark.slow
def test_we_take_go_s_keys_and_open_its_notes(go, judge):
    (secret, vkey), (witness, _) = (go("keygen", name).split() for name in ("würfel.example", "witness"))
    assert read_signing_key(secret).dump_secret() == secret and str(read_signing_key(secret).verifier) == vkey
    assert contradicts(judge, go("sign", witness, secret, stdin=TEXT), [VKEY, vkey])


def test_a_key_from_another_tool_may_have_a_comma_in_its_name(judge):
    key = read_signing_key(SigningKey.from_seed("Dice,Inc.", bytes(32)).dump_secret())
    for listed in (f"{key.verifier},{VKEY}", f",{key.verifier}, {VKEY},\n"):
        assert read_verifier_keys(listed) == (key.verifier, KEY.verifier)
    assert contradicts(judge, sign_note(TEXT, key), [VKEY, str(key.verifier)])


def test_openssl_both_ways(tmp_path, judge):
    (tmp_path / "private").write_bytes(PRIVATE_DER + bytes(range(32)))
    (tmp_path / "receipt.txt").write_text(NOTE, "utf-8")
    (script,) = blocks("docs/receipts.md", "bash")
    assert "Verified Successfully" in run("sh", "-ec", script, cwd=tmp_path, env=os.environ | {"KEY": VKEY})
    common = ["openssl", "pkeyutl", "-keyform", "DER", "-rawin", "-in", "text"]
    run(*common, "-sign", "-inkey", "private", "-out", "theirs", cwd=tmp_path)
    signature = base64.b64encode(KEY.verifier.id + (tmp_path / "theirs").read_bytes()).decode()
    assert contradicts(judge, f"{TEXT}\n— game.example/fair {signature}\n")


@pytest.mark.parametrize(
    "saved",
    [NOTE.rstrip(), *(NOTE.replace("\n", end) for end in ("\r\n", "\r", " \n")), f"\ufeff{NOTE}", f"\n {NOTE}\n\n"],
)
def test_a_note_as_people_save_it(judge, saved):
    assert contradicts(judge, saved)


SPOILT = {
    "edited": (NOTE.replace('"rollCount":', '"rollCount":1'), "receipt-bad-signature"),
    "short signature": (NOTE[:-9], "receipt-bad-signature"),
    "a second signature that is bad": (NOTE + sign_note("other\n", KEY).partition("\n\n")[2], "receipt-bad-signature"),
    "same name, other key": (receipt_for(live(), OTHER_KEY), "receipt-unknown-key"),
    "same id, other name": (NOTE.replace("— game", "— fame"), "receipt-unknown-key"),
    "other match": (receipt_for(live("m2")), "receipt-other-match"),
    "no signature": (TEXT, "receipt-unreadable"),
    "cut": (NOTE[:-3], "receipt-unreadable"),
    "hyphen": (NOTE.replace("—", "-"), "receipt-unreadable"),
    "control character": (sign_note(TEXT.replace(",", ",\t"), KEY), "receipt-unreadable"),
    "too many signatures": (NOTE + "— x AAAAAAAA\n" * 100, "receipt-unreadable"),
    "a note of another kind": (sign_note("hello\n", KEY), "receipt-unreadable"),
    "a later version": (sign_note(TEXT.replace("v1", "v2"), KEY), "receipt-unreadable"),
    "no JSON": (sign_note("fairpage receipt v1\n{\n", KEY), "receipt-unreadable"),
    "a wrong field": (sign_note(TEXT.replace('"playing"', "7"), KEY), "receipt-unreadable"),
}


@pytest.mark.parametrize(("note", "reason"), SPOILT.values(), ids=SPOILT)
def test_a_spoilt_receipt_is_an_error_and_no_finding(judge, note, reason):
    assert judge(forged(), note, VKEY) == reason


def test_a_receipt_without_keys_is_not_passed_over(judge):
    assert judge(forged(), NOTE, []) == "receipt-no-key"


def test_no_refusal_repeats_a_key():
    secret = KEY.dump_secret()
    spoilt = [(read_signing_key, given) for given in (secret[:-1], secret.replace("game", "fame"), VKEY)]
    spoilt += [(read_verifier_keys, given) for given in (secret, secret.removeprefix("PRIVATE+KEY+"), VKEY[:-1])]
    for read, given in spoilt:
        with pytest.raises(BadKey) as refused:
            read(given)
        assert given[-20:] not in str(refused.value)
    assert secret[-20:] not in repr(KEY)


@pytest.mark.parametrize("name", ["", "two words", "a+b", "a,b", "$(x)"])
def test_keygen_refuses_a_name_that_would_need_quoting(name):
    done = fairpage("keygen", name)
    assert done.exit_code == 2 and "PRIVATE" not in done.output
