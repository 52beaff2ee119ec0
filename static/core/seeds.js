// Checks that the client seed is made of the players' seeds, and notes who had no say in it, or the last.
import { fail, note } from "./findings.js";
import { playerSeeds, seedlessSeat } from "./record.js";

export function checkClientSeed(record) {
  // Until the first roll, a seed may still be on its way.
  const begun = record.status !== "playing" || record.rolls?.length;
  const notes = [
    !record.clientSeed && note("no-client-seed"),
    seedlessSeat(record) && !record.players[seedlessSeat(record) - 1].bot && note("seed-missing", { seat: seedlessSeat(record) }),
    seedsBySeat(record).some((seed, index) => seed && record.players[index].bot) && note("bot-seed"),
  ];
  return [begun && !seedsJoin(record) && fail("client-seed-mismatch"), ...(record.serverSeed ? notes : [])].filter(Boolean);
}

export function seedsJoin(record) {
  const seeds = playerSeeds(record);
  return !seeds.length || record.clientSeed === seeds.join(":") || standIn(record) !== null;
}

export const seedsBySeat = (record) => (record.players ?? []).map((player) => player.clientSeed ?? standIn(record));

// The text in the place of a seat that lists no seed: an empty seed, or one that was erased with its account.
function standIn(record) {
  const [seat, [listed], used] = [seedlessSeat(record), playerSeeds(record), record.clientSeed];
  if (seat === 1 && used.endsWith(`:${listed}`)) return used.slice(0, -listed.length - 1);
  return seat === 2 && used.startsWith(`${listed}:`) ? used.slice(listed.length + 1) : null;
}
