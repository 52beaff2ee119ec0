// Works out all that this browser knows about a match, as one value. The headline, the checklist, the address, the
// links and the saved file are drawn from that, and from nothing else.
import { verdictOf } from "../../core/findings.js";
import { readFragment } from "../../core/fragment.js";
import { compareOwn } from "../../core/own.js";
import { schemeOf } from "../../core/schemes/index.js";
import { withCopies, writeFields } from "../shared/fragment.js";

const HOUSE_HAD_A_SAY = ["bot-seed", "no-client-seed", "own-seed-mixed", "own-seed-unused"];

// Of the receipts that were tried, the one that proves most against the record.
export const contradictedAmong = (tried) =>
  tried.filter(({ findings }) => findings.length).sort((one, other) => other.findings.length - one.findings.length)[0];

export const problemsOf = (copy) => copy.findings.filter(({ level }) => level !== "note");

// Takes the record with its own `result`, the copies in a `link`, a `typed` and a `remembered` copy, and the site's
// `receipt` for this very record. `tryReceipts` does for a list of notes what receipts/signature.js does for one.
//
// Gives the record and:
//   copies        each { source, own, record, findings, receipts }
//   unread        a refusal for each part of the link that was not understood
//   findings      of the record and all the copies, and the `verdict` that follows
//   contradicted  the receipt that proves most against the record, if any
//   limited       whether the house may have had a say in the outcomes
//   covered       the runs of rolls in which a chain of the player's own device took part
//   fragment      the copies with which anybody else reaches the same verdict
export async function know({ record, result }, { link = "", typed, remembered, receipt }, tryReceipts) {
  const { copies: linked, unread } = readFragment(link);
  const compared = (source, parts) => ({
    source,
    record,
    own: Object.assign({}, ...parts),
    notes: parts.flatMap((own) => own.receipt ?? []),
    findings: parts.flatMap((own) => compareOwn(record, own, result?.findings)),
  });
  // An agreement ends as soon as the fields say something else. A difference stands until they are compared again.
  const [typedCopy] = typed ? [compared(typed.source, [typed.own])].filter((copy) => !typed.edited || problemsOf(copy).length) : [];
  const given = [typedCopy, linked.length && compared("link", linked.map(({ own }) => own)), remembered].filter(Boolean);

  const notes = [...new Set(given.flatMap((copy) => copy.notes))];
  const tried = notes.length ? await tryReceipts(notes, result) : [];
  const copies = given.map((copy) => {
    const receipts = tried.filter(({ note }) => copy.notes.includes(note));
    return { ...copy, receipts, findings: [...receipts.flatMap((one) => one.findings), ...copy.findings] };
  });
  const findings = [...(result?.findings ?? []), ...copies.flatMap((copy) => copy.findings)];
  const contradicted = contradictedAmong(tried);

  // Both of two signed statements go along, so that one contradicts the record whichever the site serves later.
  const linkedNotes = linked.flatMap(({ own }) => own.receipt ?? []);
  const vouched = tried.some((one) => one.receipt && !one.findings.length && linkedNotes.includes(one.note));
  const proof = contradicted ? [contradicted.note, !(vouched && linkedNotes.length > 1) && receipt].filter(Boolean) : [];
  const added = [...(remembered?.findings.length ? remembered.portable : []), ...[...new Set(proof)].map((note) => ({ receipt: note }))];
  const typedPart = typedCopy && writeFields({ typedCommitment: typed.own.commitment, typedSeed: typed.own.clientSeed });
  return {
    record,
    copies,
    unread,
    findings,
    verdict: verdictOf(findings, record.status),
    contradicted,
    limited: findings.some(({ code }) => HOUSE_HAD_A_SAY.includes(code)),
    covered: result && schemeOf(record).rollsCovered?.(result, linked.map(({ own }) => own)),
    fragment: [withCopies(link, added), typedPart].filter(Boolean).join("&"),
  };
}
