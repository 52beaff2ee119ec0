// The client kit: see docs/client-kit.md.

const SITE = import.meta.url.slice(0, import.meta.url.lastIndexOf("/static/"));
const PREFIX = "fairpage:kit:";
const TERMS = ["matchId", "scheme", "firstRoll", "nonce", "mineCount", "tiles"];
const PARTS = { "dice-chain": () => import("./kit/chain.js") };
const MOST_MATCHES = 50;
const CACHED_FOR = 1100; // the site may repeat an answer about a live match for a second
const [LONG_WAIT, SHORT_WAIT] = [10000, 2000]; // for an answer that play needs, or can do without

const unstored = new Map(); // stands in for blocked storage
const hasRolls = (note) => /"rollCount": ?[1-9]/.test(note);
const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));

function load(key) {
  try {
    const kept = unstored.get(key) ?? JSON.parse(localStorage.getItem(key));
    return kept.version === 1 ? kept : null;
  } catch {
    return null; // empty or blocked storage
  }
}

function save(key, kept, first) {
  try {
    const others = first ? Object.keys(localStorage).filter((other) => other.startsWith(PREFIX) && other !== key) : [];
    others.sort((one, other) => load(other)?.joinedAt - load(one)?.joinedAt);
    for (const old of others.slice(MOST_MATCHES - 1)) localStorage.removeItem(old);
    localStorage.setItem(key, JSON.stringify(kept));
    return true;
  } catch {
    unstored.set(key, kept);
  }
}

async function ask(address, tries, wait = LONG_WAIT) {
  const asked = fetch(address, { cache: "no-store" }).then(async (response) => [response.status, await response.text()]);
  const [status = "no answer", text] = (await Promise.race([asked, sleep(wait)]).catch(() => null)) ?? [];
  if (status === 200) return text;
  if (tries > 1) return sleep(CACHED_FOR).then(() => ask(address, tries - 1));
  throw new Error(`fairpage: ${address} gave ${status}`);
}

function drawSeed() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function join(matchId, { seat } = {}) {
  if (seat !== 1 && seat !== 2) throw new TypeError("fairpage: seat must be 1 or 2");
  const query = `?match=${encodeURIComponent(matchId)}`;
  const key = `${PREFIX}${SITE}${query}&seat=${seat}`;
  const askRecord = async (...how) => JSON.parse(await ask(`${SITE}/record${query}`, ...how));
  const askReceipt = (wait) => ask(`${SITE}/receipt${query}`, 1, wait).catch(() => null); // a site need not sign

  // After a reconnect the first copy stands, and needs no answer from the site.
  const record = await (load(key) ? askRecord(1, SHORT_WAIT).catch(() => null) : askRecord(3));
  const receipt = !load(key)?.receipts.length && (await askReceipt(SHORT_WAIT));
  const taken = record?.players?.[seat - 1]?.clientSeed;
  let kept = load(key);
  if (!kept) {
    if (!record.commitment) throw new Error("fairpage: the match has no commitment yet, so no seed may be sent");
    const copy = Object.fromEntries([...TERMS, "commitment"].map((name) => [name, record[name]]));
    const late = record.status !== "playing";
    const seed = late || record.rolls?.length || taken || PARTS[copy.scheme] ? null : drawSeed();
    kept = { version: 1, joinedAt: Date.now(), late, copy, seed, receipts: [], seen: {} };
  }
  if (receipt) kept.receipts.push(receipt);
  if (taken && taken === kept.seed) kept.accepted = true;
  // A seed that this device drew, never saw accepted and never played with gave way to another device's.
  else if (taken && !kept.accepted && !Object.keys(kept.seen).length) kept.seed = null;
  save(key, kept, true);

  // With a run for each join, rolls missed or shown again at a reconnect do no harm.
  const [run, seen] = [drawSeed(), []];
  let receiptRequest;

  // Another tab, or a later join, may have added to the copy.
  const latest = () => (kept = load(key) ?? kept);
  const keep = (change) => save(key, Object.assign(latest(), change));

  // The seeds bind the site only from the first roll on, so a second receipt is kept from then.
  async function keepReceiptWithRolls() {
    if (kept.receipts.some(hasRolls)) return;
    await sleep(CACHED_FOR);
    const note = await askReceipt();
    if (!note) return;
    if (!latest().receipts.length || hasRolls(note)) keep({ receipts: [...kept.receipts, note] });
    receiptRequest = null;
  }

  const afterRoll = () => (receiptRequest ??= keepReceiptWithRolls());
  const part = await (await PARTS[kept.copy.scheme]?.())?.joinChain({ key, matchId, seat, latest, keep, afterRoll });
  const own = () => ({ ...kept.copy, ...(kept.seed && { clientSeed: kept.seed, seat }) });

  return {
    ...part?.calls,
    get seed() {
      return latest().seed;
    },
    get link() {
      // A copy taken after the end shows nothing.
      if (latest().late) return SITE + query;
      // A later receipt says more, unless the site had changed its commitment by then.
      const agreeing = kept.receipts.filter((note) => note.includes(kept.copy.commitment));
      const found = part?.linkFields() ?? { seedUsed: kept.seed ? null : 0 };
      const fields = Object.entries({ ...found, seenRoll: kept.seenRoll ?? found.seenRoll, ...own(), receipt: kept.contradicted ?? agreeing.pop() });
      return `${SITE}${query}#${new URLSearchParams(fields.filter(([, value]) => value != null))}`;
    },
    saw(dice, rolledBy) {
      const [first, second] = Array.from(dice, Number);
      if (![first, second].every((die) => /^[1-6]$/.test(die)) || !/^[012]$/.test(rolledBy ?? 0)) {
        throw new TypeError("fairpage: saw() takes two dice from 1 to 6, and seat 1 or 2");
      }
      seen.push([first, second, Number(rolledBy ?? 0)]);
      keep({ seen: { ...latest().seen, [run]: seen } });
      afterRoll();
    },
    withdrawSeed() {
      keep({ seed: null });
    },
    async check() {
      let now = await askRecord(3);
      if (now.status === "playing") now = await sleep(CACHED_FOR).then(() => askRecord(3));
      const keys = latest().receipts.length ? await ask(`${SITE}/keys`, 3) : "";
      return (await import("./kit/check.js")).check(now, { ...own(), ...part?.ownCopy(now) }, kept, keys, keep);
    },
  };
}
