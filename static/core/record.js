// Reads a record, in any accepted form, into the canonical one.

const MAX_NUMBER = Number.MAX_SAFE_INTEGER;
const MAX_ROLLS = 20000;
const MAX_TILES = 400;
const EMPTY_IS_ABSENT = ["commitment", "commitHash", "serverSeed"];

// Messages name the field only: its content might be a seed that is still secret.
export class InvalidRecord extends Error {
  constructor(field, message) {
    super(message);
    this.name = "InvalidRecord";
    this.field = field;
  }
}

// Each reader takes a value, and `refuse` to call with the rule that it breaks.
const whole = (min = 0, max = MAX_NUMBER) => (value, refuse) => {
  const number = typeof value === "string" && /^[0-9]+$/.test(value) ? Number(value) : value;
  if (Number.isInteger(number) && number >= min && number <= max) return Math.abs(number); // never -0
  refuse(`must be a whole number from ${min} to ${max}`);
};

const text = (max) => (value, refuse) => {
  if (typeof value !== "string") refuse("must be text");
  if (value.length > 2 * max || [...value].length > max) refuse(`must have at most ${max} characters`);
  // TextEncoder would silently replace a lone surrogate.
  return /\p{Cs}/u.test(value) ? refuse("has a broken character") : value;
};

const oneOf = (...choices) => (value, refuse) =>
  choices.includes(value) ? value : refuse(`must be one of ${choices.join(", ")}`);

const list = (max, read) => (value, refuse) => {
  if (!Array.isArray(value) || value.length > max) refuse(`must be a list of at most ${max} entries`);
  return value.map((entry, index) => read(entry, (rule) => refuse(`has an entry that ${rule}`), index));
};

const lower = (value) => (typeof value === "string" ? value.toLowerCase() : value);
const compact = (object) => Object.fromEntries(Object.entries(object).filter((pair) => pair[1] != null));

const readId = (value, refuse) =>
  text(200)(typeof value === "number" ? String(whole()(value, refuse)) : value, refuse);
const readScheme = oneOf("dice-bytes", "dice-uint32", "mines-shake256");
const readStatus = (value, refuse) => oneOf("playing", "finished", "abandoned")(lower(value), refuse);

function readCommitment(value, refuse) {
  const digits = typeof value === "string" ? value.trim().toLowerCase() : "";
  return /^[0-9a-f]{64}$/.test(digits) ? digits : refuse("must be 64 characters, each 0 to 9 or a to f");
}

function readDice(value, refuse) {
  const refuseDice = () => refuse("must be two numbers from 1 to 6");
  if (!Array.isArray(value) || value.length !== 2) refuseDice();
  return value.map((die) => whole(1, 6)(die, refuseDice));
}

// An object's fields under any spelling. `place` and `container` name the object in errors.
function fieldsOf(object, place, container) {
  if (!object || typeof object !== "object" || Array.isArray(object)) {
    throw new InvalidRecord(container, `Expected ${place} to be a set of named fields (a JSON object).`);
  }
  const entries = Object.entries(object).map(([key, value]) => [lower(key).replaceAll("_", ""), value]);
  const valuesOf = (name) => {
    const wanted = lower(name);
    return entries
      .filter(([key, value]) => key === wanted && value != null)
      .map((pair) => pair[1])
      .filter((value) => value !== "" || !EMPTY_IS_ABSENT.includes(name));
  };
  const refuse = (name, rule) => {
    throw new InvalidRecord(name, `In ${place}, "${name}" ${rule}.`);
  };
  const get = (name, read, alias) => {
    const [first, ...others] = (alias ? [name, alias].flatMap(valuesOf) : valuesOf(name))
      .map((value) => read(value, (rule) => refuse(name, rule)))
      .filter((value) => value != null);
    if (others.some((other) => JSON.stringify(other) !== JSON.stringify(first))) {
      refuse(name, "is given twice, with different values");
    }
    return first;
  };
  return { get, refuse, has: (name) => valuesOf(name).length > 0 };
}

const optionalSeed = (max) => (value, refuse) => text(max)(value, refuse) || null;

function readPlayer(value, _, index) {
  const { get } = fieldsOf(value ?? {}, `player ${index + 1}`, "players");
  return compact({ name: get("name", text(200)), clientSeed: get("clientSeed", optionalSeed(1024)) });
}

function rollFields(value, index, owner) {
  const place = `the roll at position ${index + 1} of ${owner}`;
  const { get, refuse } = fieldsOf(Array.isArray(value) ? { dice: value } : value, place, "rolls");
  const dice = get("dice", readDice) ?? refuse("dice", "is missing");
  return { get, refuse, game: get("game", whole()), seat: get("seat", whole(1, 2)), dice };
}

const readRolls = (record) => (value, refuseList) => {
  let before = { n: firstNumber(record) - 1, game: 1 };
  const rolls = list(MAX_ROLLS, (entry, _, index) => {
    const { get, refuse, game, seat, dice } = rollFields(entry, index, "the record");
    const n = get("n", whole(), record.scheme === "dice-uint32" && "turn") ?? before.n + 1;
    if (n > MAX_NUMBER) refuse("n", "would be too large");
    before = { n, game: game ?? before.game, seat, dice };
    return before;
  })(value, refuseList);
  const kinds = rollKinds({ ...record, rolls });
  return rolls.map((roll, index) => compact(kinds[index] === "tie" ? { ...roll, seat: null } : roll));
};

export function readRecord(value) {
  const { get, has, refuse } = fieldsOf(value, "the record", "record");
  const essentials = ["status", "commitment", "serverSeed", "rolls", "minePositions"];
  if (!essentials.some(has) && !has("commitHash")) {
    throw new InvalidRecord("record", `The record has none of ${essentials.join(", ")}.`);
  }
  let scheme = has("commitHash") && !has("matchId") ? "dice-uint32" : "dice-bytes";
  if (has("minePositions") || has("mineCount")) scheme = "mines-shake256";
  scheme = get("scheme", readScheme) ?? scheme;
  const status = get("status", readStatus) ?? (has("serverSeed") ? "finished" : "playing");
  const ended = status !== "playing";
  const players = get("players", list(2, readPlayer));
  const record = {
    matchId: get("matchId", readId),
    scheme,
    status,
    firstRoll: scheme === "dice-bytes" ? (get("firstRoll", whole(0, 1)) ?? 1) : null,
    commitment: get("commitment", readCommitment, "commitHash"),
    serverSeed: ended ? get("serverSeed", text(1024)) : null, // a live seed must go no further
    clientSeed: get("clientSeed", text(2049)) ?? (playerSeeds({ players }).join(":") || null),
    players: players?.length ? players : null,
  };
  const need = (name) => record[name] ?? refuse(name, "is missing");
  if (scheme === "dice-bytes") need("matchId");
  if (record.serverSeed) need("clientSeed");

  if (scheme === "mines-shake256") {
    record.nonce = get("nonce", whole());
    if (record.serverSeed) need("nonce");
    record.tiles = get("tiles", whole(2, MAX_TILES)) ?? 25;
    const positions = ended ? get("minePositions", list(MAX_ROLLS, whole())) : null;
    record.minePositions = positions?.length ? positions : null;
    record.mineCount = get("mineCount", whole(1, record.tiles - 1)) ?? record.minePositions?.length;
    if (record.mineCount >= record.tiles) refuse("mineCount", "must be less than the number of tiles");
  } else {
    record.rolls = get("rolls", readRolls(record)) ?? [];
    record.turnCount = get("turnCount", whole(0, MAX_ROLLS));
  }
  return compact(record);
}

// An own copy gets no defaults: only what the player wrote down is compared.
export function readOwn(value) {
  const { get } = fieldsOf(value ?? {}, "your own copy", "own");
  const tiles = get("tiles", whole(2, MAX_TILES));
  const readRoll = (entry, _, index) => {
    const { game, seat, dice } = rollFields(entry, index, "your own copy");
    return compact({ game, seat, dice });
  };
  return compact({
    matchId: get("matchId", readId),
    scheme: get("scheme", readScheme),
    firstRoll: get("firstRoll", whole(0, 1)),
    commitment: get("commitment", readCommitment, "commitHash"),
    clientSeed: get("clientSeed", optionalSeed(2049)),
    nonce: get("nonce", whole()),
    tiles,
    mineCount: get("mineCount", whole(1, (tiles ?? MAX_TILES) - 1)),
    rolls: get("rolls", list(MAX_ROLLS, readRoll)),
  });
}

// In dice-bytes a game opens with any number of ties and then the deciding roll.
export function rollKinds({ scheme, rolls = [] }) {
  let opening;
  return rolls.map(({ game, dice }, index) => {
    if (game !== rolls[index - 1]?.game) opening = scheme === "dice-bytes";
    if (!opening) return "turn";
    opening = dice[0] === dice[1];
    return opening ? "tie" : "opening";
  });
}

export const firstNumber = (record) => record.firstRoll ?? 1;
export const nextNumber = (record) => (record.rolls?.at(-1)?.n ?? firstNumber(record) - 1) + 1;
export const playerSeeds = ({ players = [] }) => players.flatMap((player) => player.clientSeed ?? []);
export const samePair = ([a, b], [c, d]) => (a === c && b === d) || (a === d && b === c);
