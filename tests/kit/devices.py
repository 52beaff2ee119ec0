"""The real kit in Node.js, on devices that each have a storage of their own."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.rig.processes import ROOT, missing


class Refused(Exception):
    def __init__(self, code):
        super().__init__(code)
        self.code = code


class Node:
    def __init__(self, process):
        self.process = process

    def call(self, call, **fields):
        print(json.dumps({"call": call, **fields}), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        if "code" in answer:
            raise Refused(answer["code"])
        assert "thrown" not in answer, answer["thrown"]
        return answer["value"]


@contextmanager
def node_with_kit(folder, chain_length=None):
    """The kit runs from a copy in `folder`. Its chains can be cut to `chain_length`, a multiple of 16."""
    static = shutil.copytree(ROOT / "static", folder / "fair/static")
    (folder / "package.json").write_text('{"type": "module"}')
    if chain_length:
        source = static / "kit/hashchain.js"
        code, count = re.subn(r"const LENGTH = \d+", f"const LENGTH = {chain_length}", source.read_text())
        assert count == 1
        source.write_text(code)
    program = shutil.which("node") or missing("Node.js")
    command = [program, Path(__file__).with_suffix(".mjs"), static / "client.js"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield Node(process)


class Device:
    """A tab in the match of `house`. Tabs of one `name` share a storage: "fine", "full" or "blocked"."""

    def __init__(self, node, house, seat, name, storage="fine", tab=1):
        self.node, self.house, self.seat, self.name, self.storage, self.tab = node, house, seat, name, storage, tab
        self.reload()

    def call(self, call, argument=None, **fields):
        where = {"device": self.name, "tab": f"{self.name} {self.tab}", "storage": self.storage}
        return self.node.call(call, argument=argument, **where, **fields)

    def reload(self):
        record = self.house.record()
        self.call("join", [record["matchId"], self.seat], record=record)

    def second_tab(self):
        return Device(self.node, self.house, self.seat, self.name, self.storage, self.tab + 1)

    def share(self, request):
        return self.call("share", request)

    def rolled(self, roll):
        return self.call("rolled", roll)["status"]

    def check(self):
        return self.call("check", record=self.house.record())

    @property
    def link(self):
        return self.call("link")
