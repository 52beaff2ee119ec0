// Reads a player's own copy, and the parts that a receipt has too.
import { refuse, refuseCopy, within } from "./errors.js";
import { commitment, compact, fieldsOf, listing, matchId, scheme, seed, text, whole } from "./fields.js";
import { MAX_ROLLS, readRoll } from "./rollreader.js";
import { MAX_TILES } from "./reader.js";

const SEEN_ROLL = /^\d{1,15}-(dice-[1-6]-[1-6]|seat-[12]|game-\d{1,15}|played)$/;

const LINKED_CHAIN = /^(?<seat>[^.]*)\.(?<from>[^.]*)\.(?<to>[^.]*)\.(?<commitment>[^.]*)(?<own>\.own)?$/;

export const readTerms = (get) => ({
  matchId: get("matchId", matchId),
  scheme: get("scheme", scheme),
  firstRoll: get("firstRoll", whole(0, 1)),
  nonce: get("nonce", whole()),
  mineCount: get("mineCount", whole(1, MAX_TILES - 1)),
  tiles: get("tiles", whole(2, MAX_TILES)),
});

// A chain that was noted: an object, or a link's SEAT.FROM.TO.COMMITMENT[.own].
export function notedChain(value) {
  const linked = typeof value === "string" && LINKED_CHAIN.exec(value)?.groups;
  const { need, isTrue } = fieldsOf(linked ? { ...linked, own: Boolean(linked.own) } : value);
  const [seat, from] = [need("seat", whole(1, 2)), need("from", whole(1))];
  return compact({ seat, from, to: need("to", whole(from)), commitment: need("commitment", commitment), own: isTrue("own") });
}

// An own copy gets no defaults: only what the player wrote down is compared.
export const readOwn = (value) => within(() => ownCopy(fieldsOf(value ?? {})), refuseCopy);

function ownCopy({ get }) {
  const own = compact({ rolls: get("rolls", listing(MAX_ROLLS, (entry) => compact(readRoll(entry)))), ...readTerms(get) });
  if (own.mineCount >= own.tiles) refuse("board-full", "mineCount");
  return compact({
    ...own,
    commitment: get("commitment", commitment, "commitHash"),
    clientSeed: get("clientSeed", seed(2049)),
    seat: get("seat", whole(1, 2)),
    receipt: get("receipt", seed(65536)),
    seed1: get("seed1", seed(1024)),
    seed2: get("seed2", seed(1024)),
    dealtSeed: get("dealtSeed", seed(2049)),
    seedUsed: get("seedUsed", whole(0, 1)),
    seenRoll: get("seenRoll", (value, broken) => (SEEN_ROLL.test(text(100)(value, broken)) ? value : broken("not-dice"))),
    chains: get("chains", joined(notedChain)),
    voids: get("voids", (value, broken) => joined((n) => n)(value, broken).map((n) => whole(1)(n, broken))),
  });
}

// The rule for a list, which a link writes with "_" between its entries.
const joined = (readEntry) => (value, broken) => listing(MAX_ROLLS, readEntry)(typeof value === "string" ? value.split("_") : value, broken);
