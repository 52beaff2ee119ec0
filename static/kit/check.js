// The client kit's check, loaded only at the end of a match.
import { seenRollOf } from "../core/own.js";
import { verify } from "../verifier.js";
import { rollsToCompare } from "./seen.js";

const WORST_FIRST = ["contradicted", "rejected", "unchecked", "agrees"];

const coversAll = ([run], rolls) => Boolean(run) && rolls.every(({ n }) => run[0] <= n && n <= run[1]);

// Gives what the kit's check() gives. For the link it keeps the `contradicted` receipt and the first roll that was seen otherwise.
export async function check(record, copy, { receipts, seen, late }, keys, keep) {
  const own = { ...copy, rolls: rollsToCompare(record, Object.values(seen)) };
  const withoutReceipt = await verify(record, own);
  // A receipt that cannot be used must not keep the rest from being checked.
  const tried = await Promise.all(
    receipts.map(async (receipt) => {
      try {
        const result = await verify(record, { ...own, receipt }, keys);
        const contradicted = result.findings.some((found) => found.code === "receipt-contradicted");
        return contradicted ? { state: "contradicted", result, receipt } : { state: "agrees" };
      } catch (error) {
        if (error.name !== "InvalidRecord") throw error;
        return { state: error.params.cause.reason === "receipt-no-crypto" ? "unchecked" : "rejected" };
      }
    }),
  );
  const worst = WORST_FIRST.map((state) => tried.find((one) => one.state === state)).find(Boolean) ?? { state: "none" };
  const { verdict, findings } = worst.result ?? withoutReceipt;
  const seenRoll = copy.seenRoll ?? seenRollOf(findings, withoutReceipt.record);
  keep({ contradicted: worst.receipt, seenRoll, late: late && !worst.receipt && verdict !== "differs" });
  const { rollsCovered } = withoutReceipt.own ?? {};
  const ownSeed = rollsCovered ? coversAll(rollsCovered, withoutReceipt.record.rolls) : Boolean(copy.clientSeed);
  return { verdict, findings, ownSeed, receipt: worst.state, ...(rollsCovered && { rollsCovered }) };
}
