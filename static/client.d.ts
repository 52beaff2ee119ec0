// Types for client.js, which docs/client-kit.md describes.

export type Seat = 1 | 2;
export type Verdict = "verified" | "failed" | "differs" | "incomplete" | "pending";

export interface Finding {
  code: string;
  level: "fail" | "differs" | "incomplete" | "note";
  /** The roll that it is about. */
  n?: number;
  /** In English. */
  message: string;
  params: Record<string, unknown>;
}

export interface Checked {
  verdict: Verdict;
  findings: Finding[];
  /** Whether this device drew the seat's seed. Without that, `verified` does not show that the dice were not chosen. */
  ownSeed: boolean;
  /**
   * `none`: the site gave no receipt. `unchecked`: this browser has no Ed25519. `rejected`: a receipt is not signed by
   * one of the site's keys. In these three cases the verdict does not rest on that receipt.
   */
  receipt: "agrees" | "contradicted" | "none" | "unchecked" | "rejected";
}

export interface FairMatch {
  /** To send to the game's server. Null where this seat's seed came from another device, or play has begun. */
  readonly seed: string | null;
  /** The match page, with the copy in its fragment. Read it when it is needed, as it gains a receipt during play and what `check()` found. */
  readonly link: string;
  /** Notes a roll as the game shows it. An opening's seat is the starter's, and a tie needs none. */
  saw(dice: readonly number[], seat?: Seat | null): void;
  /** For when the game's server answers that the seat already has a seed from another device. */
  withdrawSeed(): void;
  /** Verifies the match in this browser. Rejects, with no verdict, if the site cannot be reached. */
  check(): Promise<Checked>;
}

/** Keeps the commitment, the terms and a receipt, then draws a seed. Call it again after every reconnect. */
export function join(matchId: string | number, options: { seat: Seat }): Promise<FairMatch>;
