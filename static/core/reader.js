// Reads records and own copies in every form that docs/record.md allows.
import { refuse, within } from "./errors.js";
import { commitment, compact, fieldsOf, listing, matchId, scheme, seed, status, text, whole } from "./fields.js";
import { MAX_ROLLS, readRoll, readRolls } from "./listed.js";
import { lacksPersonsSeed, playerSeeds } from "./record.js";

const MAX_TILES = 400;

export function readRecord(value) {
  const { get, has, isTrue } = fieldsOf(value);
  if (!["status", "commitment", "commitHash", "serverSeed", "rolls", "minePositions"].some(has)) {
    refuse("nothing-to-check");
  }
  const record = {
    matchId: get("matchId", matchId),
    scheme: get("scheme", scheme) ?? likelyScheme(has),
    status: get("status", status) ?? (has("serverSeed") ? "finished" : "playing"),
  };
  const need = (name) => record[name] ?? refuse("missing", name);
  const ended = record.status !== "playing";
  if (record.scheme === "dice-bytes") need("matchId");
  const players = get("players", listing(2, readPlayer));
  record.players = players?.length ? players : null;
  const [stated, joined] = [get("clientSeed", text(2049)), playerSeeds(record).join(":") || null];
  record.clientSeed = stated ?? joined;
  const assumed = stated == null || (stated === joined && isTrue("clientSeedAssumed"));
  record.clientSeedAssumed = (assumed && lacksPersonsSeed(record)) || null;
  record.commitment = get("commitment", commitment, "commitHash");
  record.serverSeed = ended ? get("serverSeed", text(1024)) : null; // a live seed must go no further
  if (record.serverSeed) need("clientSeed");

  if (record.scheme === "mines-shake256") {
    record.tiles = get("tiles", whole(2, MAX_TILES)) ?? 25;
    record.nonce = get("nonce", whole());
    if (record.serverSeed) need("nonce");
    const positions = ended ? get("minePositions", readTiles) : null;
    record.minePositions = positions?.length ? positions : null;
    record.mineCount = get("mineCount", whole(1, record.tiles - 1)) ?? record.minePositions?.length;
    if (record.mineCount >= record.tiles) refuse("board-full", "mineCount");
  } else {
    record.firstRoll = record.scheme === "dice-bytes" ? (get("firstRoll", whole(0, 1)) ?? 1) : null;
    Object.assign(record, readRolls(record, { get, isTrue }));
    record.turnCount = get("turnCount", whole(0, MAX_ROLLS));
  }
  return compact(record);
}

// An own copy gets no defaults: only what the player wrote down is compared.
export function readOwn(value) {
  return within(() => ownCopy(fieldsOf(value ?? {})), (cause) => refuse("in-own-copy", null, { cause }));
}

function ownCopy({ get }) {
  const own = compact({
    rolls: get("rolls", listing(MAX_ROLLS, (entry) => compact(readRoll(entry)))),
    matchId: get("matchId", matchId),
    scheme: get("scheme", scheme),
    firstRoll: get("firstRoll", whole(0, 1)),
    nonce: get("nonce", whole()),
    mineCount: get("mineCount", whole(1, MAX_TILES - 1)),
    tiles: get("tiles", whole(2, MAX_TILES)),
  });
  if (own.mineCount >= own.tiles) refuse("board-full", "mineCount");
  return compact({
    ...own,
    commitment: get("commitment", commitment, "commitHash"),
    clientSeed: get("clientSeed", seed(2049)),
    seat: get("seat", whole(1, 2)),
    receipt: get("receipt", seed(65536)),
  });
}

const readTiles = (value, broken) => listing(MAX_ROLLS, (tile) => tile)(value, broken).map((tile) => whole()(tile, broken));

function likelyScheme(has) {
  if (has("minePositions") || has("mineCount")) return "mines-shake256";
  return has("commitHash") && !has("matchId") ? "dice-uint32" : "dice-bytes";
}

function readPlayer(value) {
  const { get, isTrue } = fieldsOf(value ?? {});
  return compact({ name: get("name", text(200)), clientSeed: get("clientSeed", seed(1024)), bot: isTrue("bot") });
}
