// The pretend house where each roll has fresh seeds. It gets each of the player's seeds only by asking for it.
import { nextNumber } from "../../core/record.js";
import { hashes } from "../../core/schemes/chains.js";
import { schemeOf } from "../../core/schemes/index.js";
import { House } from "./house.js";

export const CHAIN_LENGTH = 100;

// The chain of a secret: first its commitment, and then the seeds for roll 1, roll 2 and so on.
export const chainFrom = (secret) => hashes(secret, CHAIN_LENGTH);

export class ChainHouse extends House {
  async commit() {
    [this.record.commitment] = await chainFrom(this.seed);
    return this.record.commitment;
  }

  // `ask` gives the player's seed for a roll number.
  seatPlayer(commitment, ask) {
    this.ask = ask;
    this.playerChain = { from: 1, commitment };
    this.record.players = [{ chains: [this.playerChain] }, { bot: true }];
  }

  async rollWith(playerSeed, n) {
    const { diceOf } = await schemeOf(this.record).load();
    const seeds = [(await chainFrom(this.seed))[n], playerSeed, ""];
    return { n, dice: await diceOf(this.record.matchId, n, seeds) };
  }

  fairRoll(n) {
    Object.assign(this.playerChain, { to: n, seed: this.ask(n) });
    return this.rollWith(this.playerChain.seed, n);
  }

  // All that it has of the player's chain leads backwards, so this is no better than any other guess.
  foresee() {
    return this.rollWith(this.playerChain.seed ?? this.playerChain.commitment, nextNumber(this.record));
  }

  async finish() {
    const { to } = this.playerChain;
    return { ...this.record, status: "finished", house: { to, seed: (await chainFrom(this.seed))[to] } };
  }
}
