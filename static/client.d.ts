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

/** The house's request for the next roll's seeds, in `dice-chain`. */
export interface RollRequest {
  n: number;
  /** The last roll dealt, or 0. Any numbers between the two are void. */
  last: number;
  /** The chain in force for each person's seat. */
  chains: readonly { seat: Seat; from: number; commitment: string }[];
  /** The seats that the game must still ask. */
  waiting: readonly Seat[];
}

/** A seed, or a new chain's commitment where this device holds no chain in force. */
export type Share = { n: number; seed: string } | { commitment: string };

/** A roll of `dice-chain`, as the dealer gives it. */
export interface Roll {
  n: number;
  game?: number;
  /** A tie has none. */
  seat?: Seat | null;
  dice: readonly number[];
  /** The house's, seat 1's and seat 2's. A bot's is empty. */
  seeds: readonly string[];
}

/** `wrong`: a seed or the dice do not fit, or the number was void. `not-mine`: another device's chain stood in this seat. */
export type RollStatus = "ok" | "wrong" | "not-mine";

/** What `share()` and `rolled()` reject with. No seed has left the device. */
export interface Refusal extends Error {
  /**
   * `unchecked`: give roll `request.last` to `rolled()`, then ask again. `stale`: a later request has been answered, so
   * drop this one. `refused`: no honest house asks this. `unreadable`: this is not a request, or not a roll.
   */
  code: "unchecked" | "stale" | "refused" | "unreadable";
}

export interface Checked {
  verdict: Verdict;
  findings: Finding[];
  /**
   * Whether this device drew the seat's seed, which in `dice-chain` means for every roll. Without that, `verified` does
   * not show that the dice were not chosen.
   */
  ownSeed: boolean;
  /** In `dice-chain`, the runs of rolls in which a chain of this device took part. */
  rollsCovered?: [from: number, to: number][];
  /**
   * `none`: the site gave no receipt. `unchecked`: this browser has no Ed25519. `rejected`: a receipt is not signed by
   * one of the site's keys. In these three cases the verdict does not rest on that receipt.
   */
  receipt: "agrees" | "contradicted" | "none" | "unchecked" | "rejected";
}

export interface FairMatch {
  /** To send to the game's server. Null where this seat's seed came from another device, or play has begun, and in `dice-chain`. */
  readonly seed: string | null;
  /** The match page, with the copy in its fragment. Read it when it is needed, as it gains a receipt during play and what `check()` found. */
  readonly link: string;
  /** Notes a roll as the game shows it. An opening's seat is the starter's, and a tie needs none. */
  saw(dice: readonly number[], seat?: Seat | null): void;
  /** For when the game's server answers that the seat already has a seed from another device. */
  withdrawSeed(): void;
  /** Only in `dice-chain`. Answers a request, once nothing is left to decide before the roll. Rejects with a `Refusal`. */
  share(request: RollRequest): Promise<Share>;
  /** Only in `dice-chain`, where it takes the place of `saw()`. Checks a roll before its dice are shown. */
  rolled(roll: Roll): Promise<{ status: RollStatus }>;
  /** Verifies the match in this browser. Rejects, with no verdict, if the site cannot be reached. */
  check(): Promise<Checked>;
}

/** Keeps the commitment, the terms and a receipt, then draws a seed or a chain. Call it again after every reconnect. */
export function join(matchId: string | number, options: { seat: Seat }): Promise<FairMatch>;
