// The walk-through's pretend house. It deals by the real formula, and cheats once if told to.
import { rollerFor } from "./hints.js";
import { last, rollKinds } from "../core/record.js";
import { commit, hex, utf8 } from "../core/schemes/sha256.js";

export const randomSeed = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

export class House {
  constructor(scheme, firstRoll) {
    this.seed = randomSeed(32);
    this.cheated = null; // how, and at which roll
    this.record = { matchId: "try", scheme, firstRoll: scheme === "dice-bytes" ? firstRoll : 1, rolls: [] };
  }

  async commit() {
    this.record.commitment = await commit(utf8(this.seed));
    return this.record.commitment;
  }

  async roll(plan) {
    const { rolls, firstRoll } = this.record;
    let n = rolls.length ? last(rolls).n + 1 : firstRoll;
    // It waits until the opening is over, since leaving out a tie there is no cheating.
    const how = !this.cheated && rolls.length && last(rollKinds(this.record)) !== "tie" ? plan : "honest";
    if (how !== "honest") this.cheated = { how, n };
    if (how === "swap") this.seed = randomSeed(32);
    if (how === "skip") n++;
    const fair = await (await rollerFor(this.record, utf8(this.seed)))(n);
    const dice = how !== "change" ? fair : fair.join() === "2,1" || fair.join() === "1,2" ? [4, 1] : [2, 1];
    rolls.push({ n, game: 1, dice });
    return last(rolls);
  }

  reveal() {
    return { ...this.record, status: "finished", serverSeed: this.seed };
  }
}
