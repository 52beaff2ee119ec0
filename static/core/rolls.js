// Checks the rolls of a dice match: their numbers, their dice, and who played them.
import { fail, incomplete, note } from "./findings.js";
import { firstNumber, isDouble, nextNumber, rollKinds, samePair } from "./record.js";
import { schemeOf } from "./schemes/index.js";

const isTie = (dice) => dice && isDouble(dice);

// The findings, and the computed rolls. `rollAt` gives the dice of a roll number, or null without its seeds, and is
// itself null while there are no seeds at all. Numbers and seats are checked all the same.
export async function checkRolls(record, rollAt) {
  const rolls = rollAt ? await computeRolls(record, rollAt) : [];
  const kinds = rollKinds(record);
  const seated = record.rolls.some((roll, index) => roll.seat && kinds[index] === "turn");
  const voided = schemeOf(record)?.voidNumbers?.(record) ?? new Set();
  const pastVoid = skipper((n) => voided.has(n));
  const pastTies = skipper(async (n) => voided.has(n) || isTie(await rollAt(n)));
  const findings = [];
  for (const [index, roll] of record.rolls.entries()) {
    const { n, game, seat, dice } = roll;
    const [before, kind, computed] = [record.rolls[index - 1], kinds[index], rolls[index]?.dice];
    let expected = before ? before.n + 1 : firstNumber(record);
    if (expected < n) expected = Math.min(await pastVoid(expected), n);
    if (n !== expected) findings.push(await checkGap(record, roll, kind, expected, computed && pastTies));

    if (computed && !samePair(dice, computed)) {
      findings.push(fail("roll-mismatch", { n, recorded: dice, computed }));
    } else if (computed && kind === "opening") {
      findings.push(checkOpening(roll, record.rolls[index + 1], computed));
    }

    if (kind !== "turn") continue;
    if (!seat && seated) findings.push(incomplete("seat-missing", { n }));
    else if (seat && seat === before?.seat && game === before.game) findings.push(note("same-seat", { n }));
  }
  return { findings: findings.filter(Boolean), rolls };
}

async function computeRolls(record, rollAt) {
  const numbers = record.rolls.map((roll) => roll.n);
  for (let n = nextNumber(record); numbers.length < record.turnCount && Number.isSafeInteger(n); n++) {
    numbers.push(n);
  }
  const rolls = await Promise.all(numbers.map(async (n) => ({ n, dice: await rollAt(n) })));
  return rolls.filter(({ dice }, index) => dice || index < record.rolls.length);
}

// Gives the first number from `n` on that is not skipped. It walks each run once, however often it is asked.
function skipper(skips) {
  const ends = new Map();
  return async (n) => {
    let stop = n;
    while (!ends.has(stop) && Number.isSafeInteger(stop) && (await skips(stop))) stop++;
    const end = ends.get(stop) ?? stop;
    for (let at = n; at < stop; at++) ends.set(at, end);
    return end;
  };
}

// Skipping numbers is picking dice, unless all that was skipped is void numbers and tied openings.
async function checkGap(record, { n, dice }, kind, expected, pastTies) {
  const broken = fail("roll-sequence", { n, expected });
  const mayOpen = record.gamesAssumed && schemeOf(record).hasOpenings && !isDouble(dice);
  if (n < expected || (kind === "turn" && !mayOpen)) return broken;
  if (!pastTies) return null;
  if ((await pastTies(expected)) < n) return broken; // however wide the gap, this stops at its first non-tie
  return kind === "turn" ? incomplete("games-missing", { n }) : note("ties-unlisted", { n });
}

function checkOpening({ n, game, seat, dice }, next, computed) {
  const starter = seat ?? (next?.game === game && next.seat && 3 - next.seat);
  const higher = computed[0] > computed[1] ? 1 : 2;
  if (starter && starter !== higher) return fail("opening-rule", { n, higher, starter, game });
  return starter || dice[0] === computed[0] ? null : note("opening-order", { n });
}
