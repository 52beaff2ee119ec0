// Runs the kit on any number of made-up devices: one call as JSON on each line of the input, one answer on each of the output.
import { createHash, webcrypto } from "node:crypto";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const KIT = pathToFileURL(process.argv[2]).href;
const [stores, tabs] = [new Map(), new Map()];
let [current, drawn, loads] = [null, 0, 0];

const sha256 = (data) => createHash("sha256").update(data).digest();
const define = (name, get) => Object.defineProperty(globalThis, name, { get, configurable: true });

// Chains are seeded, and hashed without WebCrypto's trip to another thread, which takes ten times as long.
webcrypto.subtle.digest = async (_, data) => sha256(data);
const getRandomValues = (bytes) => (bytes.set(sha256(`draw ${drawn++}`).subarray(0, bytes.length)), bytes);
define("crypto", () => ({ subtle: webcrypto.subtle, getRandomValues }));
define("navigator", () => ({}));
define("setTimeout", () => (wake) => setImmediate(wake));
define("fetch", () => async (address) => ({
  status: address.includes("/record?") ? 200 : 404,
  text: async () => JSON.stringify(current.record),
}));
define("localStorage", () => {
  if (current.storage === "blocked") throw new DOMException("", "SecurityError");
  return stores.get(current.device) ?? stores.set(current.device, Object.create(STORAGE)).get(current.device);
});

const STORAGE = {
  getItem(key) {
    return this[key] ?? null;
  },
  setItem(key, value) {
    if (current.storage === "full") throw new DOMException("", "QuotaExceededError");
    this[key] = value;
  },
  removeItem(key) {
    delete this[key];
  },
};

const CALLS = {
  async join([matchId, seat]) {
    const { join } = await import(`${KIT}?load=${loads++}`); // a page that is loaded anew remembers nothing
    tabs.set(current.tab, await join(matchId, { seat }));
  },
  share: (request) => tabs.get(current.tab).share(request),
  rolled: (roll) => tabs.get(current.tab).rolled(roll),
  check: () => tabs.get(current.tab).check(),
  link: () => tabs.get(current.tab).link,
  stored: (items) => Object.assign(localStorage, items),
  reset() {
    stores.clear();
    tabs.clear();
    drawn = 0;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  current = JSON.parse(line);
  try {
    console.log(JSON.stringify({ value: (await CALLS[current.call](current.argument)) ?? null }));
  } catch (error) {
    console.log(JSON.stringify({ code: error.code, thrown: error.stack }));
  }
}
