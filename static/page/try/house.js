// The walk-through's pretend house. It deals by the real formula, and cheats once if that is its plan.
import { isDouble, nextNumber, samePair } from "../../core/record.js";
import { schemeOf } from "../../core/schemes/index.js";
import { commit, hex, utf8 } from "../../core/schemes/sha256.js";
import { rollerFor } from "../../core/ties.js";

export const randomSeed = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));
const base64 = (bytes) => btoa(String.fromCharCode(...bytes));

// Each takes the roll that is due, and gives the one that is `dealt` and those that were `thrownAway`.
const CHEATS = {
  change: (_, due) => ({ dealt: { n: due.n, dice: samePair(due.dice, [2, 1]) ? [4, 1] : [2, 1] }, thrownAway: [due] }),

  async swap(house, due) {
    let dealt = due;
    while (samePair(dealt.dice, due.dice)) {
      house.seed = randomSeed(32);
      dealt = await house.fairRoll(due.n);
    }
    return { dealt, thrownAway: [due] };
  },

  async forge(house, due) {
    const cheated = await CHEATS.swap(house, due);
    await house.commit();
    return cheated;
  },

  async skip(house, due) {
    const thrownAway = [due];
    // Leaving out only a tied opening would be no cheating.
    for (let roll = due; isDouble(roll.dice); thrownAway.push(roll)) roll = await house.fairRoll(roll.n + 1);
    return { dealt: await house.fairRoll(due.n + thrownAway.length), thrownAway };
  },
};

export class House {
  constructor(scheme, firstRoll, plan) {
    this.plan = plan;
    this.seed = randomSeed(32);
    this.cheated = null;
    this.record = { matchId: "try", scheme, firstRoll: schemeOf({ scheme }).hasFirstRoll ? firstRoll : 1, rolls: [] };
  }

  async commit() {
    this.record.commitment = await commit(utf8(this.seed));
    return this.record.commitment;
  }

  // A receipt for the record so far, and its verifier key. Neither where the browser has no Ed25519.
  async sign() {
    const pair = await crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"]).catch(() => null);
    if (!pair) return {};
    const material = [1, ...new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey))];
    const id = new Uint8Array(await crypto.subtle.digest("SHA-256", Uint8Array.of(...utf8("house\n"), ...material)), 0, 4);
    const { rolls, ...stated } = this.record;
    const statement = { ...stated, status: "playing", rollCount: rolls.length, time: new Date().toISOString() };
    const text = `fairpage receipt v1\n${JSON.stringify(statement)}\n`;
    const signature = new Uint8Array(await crypto.subtle.sign("Ed25519", pair.privateKey, utf8(text)));
    return { receipt: `${text}\n— house ${base64([...id, ...signature])}\n`, key: `house+${hex(id)}+${base64(material)}` };
  }

  async fairRoll(n) {
    return { n, dice: await (await rollerFor(this.record, utf8(this.seed)))(n) };
  }

  foresee() {
    return this.fairRoll(nextNumber(this.record));
  }

  async roll() {
    let roll = await this.fairRoll(nextNumber(this.record));
    // It cheats at its first chance, so that there is something to catch however soon the visitor stops.
    if (!this.cheated && this.plan in CHEATS) {
      this.cheated = await CHEATS[this.plan](this, roll);
      roll = this.cheated.dealt;
    }
    this.record.rolls.push({ ...roll, game: 1 });
    return roll;
  }

  finish() {
    return { ...this.record, status: "finished", serverSeed: this.seed };
  }
}
