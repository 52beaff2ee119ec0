// Holds a record against a receipt that the site signed earlier.
import { within } from "./errors.js";
import { commitment, fieldsOf, listing, seed, status, text, whole } from "./fields.js";
import { fail } from "./findings.js";
import { MAX_ROLLS } from "./rollreader.js";
import { openNote, refuseReceipt } from "./note.js";
import { notedChain, readTerms } from "./own-reader.js";
import { parsedOrNull, TERMS, withTerms } from "./record.js";
import { schemeOf } from "./schemes/index.js";

const HEADING = "fairpage receipt v1\n";
const ROLLS_TO_CONFIRM_SEED = 8; // half of fewer rolls could fit a wrong client seed by chance
const RULES = {
  commitment,
  status,
  seeds: listing(2, (value, broken) => (value === null ? null : seed(1024)(value, broken))),
  clientSeed: seed(2049),
  rollCount: whole(),
  recordSha256: commitment,
  time: text(200),
  chains: listing(MAX_ROLLS, notedChain),
};

const bothDiffer = (kept, recorded) => kept != null && recorded != null && kept !== recorded;
const contradicted = (reason, params) => fail("receipt-contradicted", { reason, ...params });

// The receipt's fields, and the `key` that signed it. Refuses one that none of `keys` signed.
export async function openReceipt(note, keys) {
  const signed = await openNote(note, keys);
  const read = () => {
    const { get } = fieldsOf(signed.text.startsWith(HEADING) && parsedOrNull(signed.text.slice(HEADING.length)));
    return { ...readTerms(get), ...Object.fromEntries(Object.entries(RULES).map(([name, rule]) => [name, get(name, rule)])) };
  };
  return { ...within(read, () => refuseReceipt("receipt-unreadable")), key: signed.key };
}

// Only two statements can contradict each other, so whatever either side leaves out is passed over.
// The first argument is the record's own result.
export function compareReceipt({ record, computed, findings }, receipt) {
  if (record.matchId == null || receipt.matchId !== record.matchId) refuseReceipt("receipt-other-match");
  const promised = record.commitment ?? computed.commitment;
  const stated = withTerms(record);
  const terms = TERMS.filter((term) => bothDiffer(receipt[term], stated[term]));
  const [kept, recorded] = [receipt, stated].map((side) => terms.map((term) => side[term]));
  // A live record without rolls may come from a cache, and be older than the receipt.
  const begun = receipt.rollCount && (record.status !== "playing" || record.rolls?.length);
  return [
    bothDiffer(receipt.commitment, promised) && contradicted("commitment", { kept: receipt.commitment, recorded: promised }),
    terms.length && contradicted("terms", { terms, kept, recorded }),
    begun && compareSeeds(record, receipt, findings),
    schemeOf(record).compareSigned?.(record, receipt.chains),
  ].filter(Boolean);
}

function compareSeeds(record, receipt, findings) {
  const [kept, recorded] = [receipt.seeds ?? [], (record.players ?? []).map((player) => player.clientSeed ?? null)];
  const unknown = findings.some((found) => found.code === "client-seed-unknown");
  const confirmed = record.serverSeed && record.rolls?.length >= ROLLS_TO_CONFIRM_SEED && !unknown;
  const used = confirmed || !record.clientSeedAssumed ? record.clientSeed : null;
  // A seed that one side lacks may have been erased or restored. What was used shows in the client seed.
  if (kept.some((before, seat) => bothDiffer(before, recorded[seat]))) return contradicted("seeds", { kept, recorded });
  return bothDiffer(receipt.clientSeed, used) && contradicted("seeds", { kept: [receipt.clientSeed], recorded: [used] });
}
