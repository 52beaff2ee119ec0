// The walk-through's pretend house. It deals by the real formula, and cheats once if told to.
import { rollerFor } from "./hints.js";
import { rollKinds } from "../core/record.js";
import { commit, hex, utf8 } from "../core/schemes/sha256.js";

export const randomSeed = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));

export class House {
  #seed = randomSeed(32);
  cheated = null; // how, and at which roll

  constructor(scheme, firstRoll) {
    this.record = { matchId: "try", scheme, firstRoll: scheme === "dice-bytes" ? firstRoll : 1, rolls: [] };
  }

  async commit() {
    this.record.commitment = await commit(utf8(this.#seed));
    return this.record.commitment;
  }

  async roll(plan) {
    const { rolls, firstRoll } = this.record;
    let n = rolls.length ? rolls.at(-1).n + 1 : firstRoll;
    // It waits until the opening is over, since leaving out a tie there is no cheating.
    const how = !this.cheated && rolls.length && rollKinds(this.record).at(-1) !== "tie" ? plan : "honest";
    if (how !== "honest") this.cheated = { how, n };
    if (how === "swap") this.#seed = randomSeed(32);
    if (how === "skip") n++;
    const fair = await (await rollerFor(this.record, utf8(this.#seed)))(n);
    const dice = how !== "change" ? fair : fair.join() === "2,1" || fair.join() === "1,2" ? [4, 1] : [2, 1];
    rolls.push({ n, game: 1, dice });
    return rolls.at(-1);
  }

  reveal() {
    return { ...this.record, status: "finished", serverSeed: this.#seed };
  }
}
