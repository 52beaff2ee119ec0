// Reads a record in every form that docs/record.md allows.
import { refuse } from "./errors.js";
import { commitment, compact, fieldsOf, flag, listing, matchId, scheme, seed, status, text, whole } from "./fields.js";
import { MAX_ROLLS, readRolls } from "./rollreader.js";
import { playerSeeds, seedIsSecret, seedlessSeat } from "./record.js";
import { addComparisons, likelyScheme, schemeOf } from "./schemes/index.js";

export const MAX_TILES = 400;
// For a scheme that reads seeds of its own. It cannot import them, since they import the schemes.
const RULES = { commitment, compact, fieldsOf, listing, MAX_ROLLS, refuse, whole };

// A caller that may never compare the record with a copy clears `toCompare`, and calls addComparisons() before it does.
export async function readRecord(value, { toCompare = true } = {}) {
  const given = fieldsOf(value);
  const { get, has } = given;
  if (!["status", "commitment", "commitHash", "serverSeed", "rolls", "minePositions"].some(has)) {
    refuse("nothing-to-check");
  }
  const record = {
    matchId: get("matchId", matchId),
    scheme: get("scheme", scheme) ?? likelyScheme(has),
  };
  if (!schemeOf(record).reveals) Object.assign(schemeOf(record), await schemeOf(record).load());
  if (toCompare) await addComparisons(schemeOf(record));
  const { dealsMines, hasFirstRoll, readSeeds = readRevealedSeeds, usesMatchId } = schemeOf(record);
  const looksEnded = has("serverSeed") || (dealsMines && given.isTrue("seedInUse"));
  record.status = get("status", status) ?? (looksEnded ? "finished" : "playing");
  if (usesMatchId && record.matchId == null) refuse("missing", "matchId");
  const players = get("players", listing(2, readPlayer));
  record.players = players?.length ? players : null;
  record.commitment = get("commitment", commitment, "commitHash");
  if (dealsMines) {
    // Another value is refused, since taking it for false would reveal the seed.
    record.seedInUse = (record.status !== "playing" && get("seedInUse", flag)) || null;
    Object.assign(record, readSeeds(record, given));
    Object.assign(record, readMines(record, given));
  } else {
    record.firstRoll = hasFirstRoll ? (get("firstRoll", whole(0, 1)) ?? 1) : null;
    Object.assign(record, readRolls(record, given), { turnCount: get("turnCount", whole(0, MAX_ROLLS)) });
    record.winner = given.getIfReadable("winner", whole(1, 2));
    Object.assign(record, await readSeeds(record, given, RULES));
  }
  return compact(record);
}

function readRevealedSeeds(record, { get, isTrue }) {
  const [stated, joined] = [get("clientSeed", text(2049)), playerSeeds(record).join(":") || null];
  const serverSeed = seedIsSecret(record) ? null : get("serverSeed", text(1024)); // a live one must go no further
  const clientSeed = stated ?? joined;
  if (serverSeed && clientSeed == null) refuse("missing", "clientSeed");
  const assumed = stated == null || (stated === joined && isTrue("clientSeedAssumed"));
  // A bot's seat counts too: the bot may have taken over from a person whose seed was erased.
  return { clientSeed, clientSeedAssumed: Boolean(assumed && seedlessSeat(record)) || null, serverSeed };
}

function readMines(record, { get }) {
  const tiles = get("tiles", whole(2, MAX_TILES)) ?? 25;
  const nonce = get("nonce", whole());
  if (record.serverSeed && nonce == null) refuse("missing", "nonce");
  const positions = record.status === "playing" ? null : get("minePositions", readTiles);
  const minePositions = positions?.length ? positions : null;
  const mineCount = get("mineCount", whole(1, tiles - 1)) ?? minePositions?.length;
  if (mineCount >= tiles) refuse("board-full", "mineCount");
  return { tiles, nonce, minePositions, mineCount };
}

const readTiles = (value, broken) => listing(MAX_ROLLS, (tile) => tile)(value, broken).map((tile) => whole()(tile, broken));

function readPlayer(value) {
  const { get, isTrue } = fieldsOf(value ?? {});
  return compact({ name: get("name", text(200)), clientSeed: get("clientSeed", seed(1024)), bot: isTrue("bot") });
}
