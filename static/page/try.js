// /fair/try: the four steps against a pretend house, checked by the real verifier.
import { openReceipt } from "../core/receipt.js";
import { samePair } from "../core/record.js";
import { SCHEMES } from "../core/schemes/index.js";
import { verify } from "../core/verify.js";
import { byId, drawPair, element, fill } from "./shared/dom.js";
import { fetchAllFormulas } from "./shared/formulas.js";
import { sayRefusal } from "./shared/findings.js";
import { CHAIN_LENGTH, chainFrom, ChainHouse } from "./try/chain-house.js";
import { House, randomSeed } from "./try/house.js";
import { goToResult, showResult } from "./shared/result.js";
import { drawStatements } from "./receipts/statements.js";
import { say } from "./shared/words.js";

const walk = byId("walk");
// The scheme for each choice of seeds.
const SCHEME_WITH = { one: walk.dataset.scheme, fresh: Object.keys(SCHEMES).find((name) => SCHEMES[name].hasChains) };
const chosen = (id) => byId(id).querySelector(":checked");
const isFresh = () => chosen("seeding").value === "fresh";
let house;
let own; // what the player saw and kept
let signed; // the house's receipt and key
let calls; // the dice that a peeking house has announced
let queue = Promise.resolve();

function allow(...ids) {
  for (const id of ["seeding", "house", "commit", "seed", "send", "roll", "reveal"]) byId(id).disabled = !ids.includes(id);
  byId("again").hidden = ids.includes("commit");
}

function showSteps() {
  for (const part of walk.querySelectorAll("[data-seeds]")) part.hidden = part.dataset.seeds !== chosen("seeding").value;
}

function reset() {
  byId("result").after(byId("again").parentNode);
  for (const id of ["commitment", "own-commitment", "called", "rolled", "score", "revealed", "result"]) fill(byId(id));
  byId("seed").value = "";
  byId("again-fresh").hidden = true;
  showSteps();
  allow("seeding", "house", "commit");
}

async function commit() {
  const scheme = SCHEME_WITH[chosen("seeding").value];
  house = new (isFresh() ? ChainHouse : House)(scheme, Number(walk.dataset.firstRoll), chosen("house").value);
  calls = [];
  allow();
  own = { commitment: await house.commit() };
  signed = await house.sign();
  own.receipt = signed.receipt;
  byId("commitment").textContent = own.commitment;
  byId("seed").value = randomSeed(4);
  allow("seed", "send");
  byId("send").focus();
}

async function join() {
  allow();
  await (isFresh() ? addChain() : addSeed());
  await peek();
  allow("roll");
  byId("roll").focus();
}

function addSeed() {
  byId("seed").value = byId("seed").value.trim() || randomSeed(4);
  house.record.clientSeed = own.clientSeed = byId("seed").value;
  house.record.players = [{ clientSeed: own.clientSeed }];
}

async function addChain() {
  const chain = await chainFrom(randomSeed(32));
  byId("own-commitment").textContent = chain[0];
  house.seatPlayer(chain[0], (n) => {
    own.chains = [{ seat: 1, from: 1, to: n, commitment: chain[0], own: true }];
    return chain[n];
  });
}

async function peek() {
  if (house.plan !== "peek") return;
  const { dice } = await house.foresee();
  calls.push(dice);
  fill(byId("called"), isFresh() ? say("try.guesses") : say("try.knows"), " ", drawPair(dice));
}

const check = async () => verify(await house.finish(), own, signed.key);

async function roll() {
  const { n, dice } = await house.roll();
  const { rolls } = house.record;
  byId("rolled").append(drawPair(dice), " ");
  if (calls.length) {
    const right = rolls.filter((dealt, index) => samePair(dealt.dice, calls[index])).length;
    fill(byId("score"), say("try.score", { right, total: rolls.length }));
  }
  // Fresh seeds come with their roll, so nothing has to wait for the end.
  if (isFresh() && (n === CHAIN_LENGTH || (await check()).verdict !== "verified")) return finish();
  await peek();
  return allow("roll", "reveal");
}

async function finish() {
  allow();
  const result = await check();
  fill(byId("called"));
  fill(byId("revealed"), result.record.serverSeed);
  const hides = ({ code }) => own.receipt && code === "own-commitment"; // the receipt says the same, and proves it
  showResult(result, { own, hides, nameless: true, lead: confession(), remarks: await whatWasSigned(result) });
  byId("again-fresh").hidden = house.plan !== "peek" || isFresh();
  byId("verdict").after(byId("again").parentNode);
  goToResult();
}

async function whatWasSigned({ findings }) {
  if (house.plan !== "forge") return null;
  if (!own.receipt) return element("p", { class: "hint" }, sayRefusal({ reason: "receipt-no-crypto" }));
  const contradictions = findings.filter(({ code }) => code === "receipt-contradicted");
  return drawStatements({ receipt: await openReceipt(own.receipt, signed.key), findings: contradictions });
}

function confession() {
  const { plan, cheated } = house;
  const row = (label, { dice }) => element("div", {}, element("dt", {}, label), element("dd", {}, drawPair(dice)));
  const rows = cheated && [
    ...cheated.thrownAway.map((thrown) => row(say("try.thrown-away", thrown), thrown)),
    row(say("try.dealt"), cheated.dealt),
  ];
  const story = element("p", {}, plan === "peek" && isFresh() ? say("try.only-guessed") : say(`try.house.${plan}`));
  return element("div", { id: "confession", class: "notice" }, story, rows && element("dl", {}, rows));
}

// Steps run one after another, however fast the taps come.
function on(id, type, step, guard = id) {
  byId(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    queue = queue.then(() => byId(guard).disabled || step());
  });
}

if (globalThis.crypto?.subtle) {
  byId("cannot-run").hidden = true;
  walk.hidden = false;
  on("commit", "click", commit);
  on("seed-form", "submit", join, "send");
  on("roll", "click", roll);
  on("reveal", "click", finish);
  on("again", "click", () => {
    reset();
    chosen("house").focus();
  });
  on("again-fresh", "click", () => {
    byId("seeding").querySelector("[value=fresh]").checked = true;
    reset();
    byId("commit").focus();
  });
  on("seeding", "change", showSteps);
  // Going back, a browser may restore the choice after this script has run.
  addEventListener("pageshow", showSteps);
  for (const name of walk.querySelectorAll("[data-name-of]")) name.textContent = SCHEME_WITH[name.dataset.nameOf];
  reset();
}
fetchAllFormulas();
