// The client kit: keeps a match's commitment before it draws a seed, and checks the match at its end.
// It is described in docs/client-kit.md, and its types are in client.d.ts.

const SITE = import.meta.url.slice(0, import.meta.url.lastIndexOf("/static/"));
const PREFIX = "fairpage:kit:";
const TERMS = ["matchId", "scheme", "firstRoll", "nonce", "mineCount", "tiles"];
const MOST_MATCHES = 50;
const CACHED_FOR = 1100; // the site may repeat an answer about a live match for a second

const unstored = new Map(); // stands in for blocked storage while the page lives
const outwaitCache = () => new Promise((resolve) => setTimeout(resolve, CACHED_FOR));

function load(key) {
  try {
    const kept = JSON.parse(localStorage.getItem(key));
    if (kept.version === 1) return kept;
  } catch {
    // Nothing is stored, or storage is blocked.
  }
  return unstored.get(key);
}

function save(key, kept) {
  try {
    const others = Object.keys(localStorage).filter((other) => other.startsWith(PREFIX) && other !== key);
    others.sort((one, other) => load(other)?.joinedAt - load(one)?.joinedAt);
    for (const old of others.slice(MOST_MATCHES - 1)) localStorage.removeItem(old);
    localStorage.setItem(key, JSON.stringify(kept));
  } catch {
    unstored.set(key, kept);
  }
}

async function ask(address, tries = 1) {
  const response = await fetch(address, { cache: "no-store" }).catch(() => null);
  if (response?.ok) return response.text();
  if (tries > 1) return outwaitCache().then(() => ask(address, tries - 1));
  throw new Error(`fairpage: ${address} gave ${response?.status ?? "no answer"}`);
}

function drawSeed() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function join(matchId, { seat } = {}) {
  if (seat !== 1 && seat !== 2) throw new TypeError("fairpage: seat must be 1 or 2");
  const query = `?match=${encodeURIComponent(matchId)}`;
  const key = `${PREFIX}${SITE}${query}&seat=${seat}`;
  const askRecord = async (tries) => JSON.parse(await ask(`${SITE}/record${query}`, tries));
  const askReceipt = () => ask(`${SITE}/receipt${query}`).catch(() => null); // a site need not sign

  // After a reconnect the first copy stands, and needs no answer from the site.
  const record = await (load(key) ? askRecord().catch(() => null) : askRecord(3));
  const receipt = !load(key)?.receipts.length && (await askReceipt());
  const taken = record?.players?.[seat - 1]?.clientSeed;
  let kept = load(key);
  if (!kept) {
    if (!record.commitment) throw new Error("fairpage: the match has no commitment yet, so no seed may be sent");
    const copy = Object.fromEntries([...TERMS, "commitment"].map((name) => [name, record[name]]));
    const open = record.status === "playing" && !record.rolls?.length && !taken;
    kept = { version: 1, joinedAt: Date.now(), copy, seed: open ? drawSeed() : null, receipts: [], seen: [] };
  }
  if (receipt) kept.receipts.push(receipt);
  if (taken && taken === kept.seed) kept.accepted = true;
  // A seed that this device drew, never saw accepted and never played with gave way to another device's.
  else if (taken && !kept.accepted && !kept.seen.length) kept.seed = null;
  save(key, kept);

  const seen = []; // since this join, so that rolls missed or shown again around a reconnect do no harm
  let asking;

  // The seeds bind the site only from the first roll on, so a second receipt is kept from then.
  async function keepReceiptWithRolls() {
    if (kept.receipts.some((note) => /"rollCount": ?[1-9]/.test(note))) return;
    await outwaitCache();
    const note = await askReceipt();
    if (!note) return;
    if (!kept.receipts.length || /"rollCount": ?[1-9]/.test(note)) kept.receipts.push(note);
    save(key, kept);
    asking = null;
  }

  const own = () => ({ ...kept.copy, ...(kept.seed && { clientSeed: kept.seed, seat }) });

  return {
    get seed() {
      return kept.seed;
    },
    get link() {
      // A later receipt says more, unless the site had changed its commitment by then.
      const agreeing = kept.receipts.filter((note) => note.includes(kept.copy.commitment));
      const fields = Object.entries({ ...own(), receipt: kept.contradicted ?? agreeing.pop() });
      return `${SITE}${query}#${new URLSearchParams(fields.filter(([, value]) => value != null))}`;
    },
    saw(dice, rolledBy) {
      const [first, second] = Array.from(dice, Number);
      if (![first, second].every((die) => /^[1-6]$/.test(die)) || !/^[012]$/.test(rolledBy ?? 0)) {
        throw new TypeError("fairpage: saw() takes two dice from 1 to 6, and seat 1 or 2");
      }
      if (!seen.length) kept.seen.push(seen);
      seen.push([first, second, Number(rolledBy ?? 0)]);
      save(key, kept);
      asking = asking ?? keepReceiptWithRolls();
    },
    withdrawSeed() {
      kept.seed = null;
      save(key, kept);
    },
    async check() {
      let latest = await askRecord(3);
      if (latest.status === "playing") latest = await outwaitCache().then(() => askRecord(3));
      const keys = kept.receipts.length ? await ask(`${SITE}/keys`, 3) : "";
      const { checkMatch } = await import("./kit/check.js");
      const { contradicted, ...result } = await checkMatch(latest, own(), kept, keys);
      kept.contradicted = contradicted;
      save(key, kept);
      return result;
    },
  };
}
