// /fair/try: the four steps against a pretend house, checked by the real verifier.
import { openReceipt } from "../core/receipt.js";
import { verify } from "../core/verdict.js";
import { byId, element, fill } from "./shared/dom.js";
import { fetchAllFormulas } from "./shared/formulas.js";
import { sayRefusal } from "./shared/findings.js";
import { House, randomSeed } from "./try/house.js";
import { drawPair } from "./shared/outcomes.js";
import { goToResult, showResult } from "./shared/result.js";
import { drawStatements } from "./receipts/statements.js";
import { say } from "./shared/words.js";

const walk = byId("walk");
const chosenPlan = () => byId("house").querySelector(":checked");
let house;
let own; // what the player saw and kept
let signed; // the house's receipt and key
let queue = Promise.resolve();

function allow(...ids) {
  for (const id of ["house", "commit", "seed", "send", "roll", "reveal"]) byId(id).disabled = !ids.includes(id);
  byId("again").hidden = ids.includes("commit");
}

function reset() {
  byId("result").after(byId("again").parentNode);
  for (const id of ["commitment", "rolled", "revealed", "result"]) fill(byId(id));
  byId("seed").value = "";
  allow("house", "commit");
}

async function commit() {
  house = new House(walk.dataset.scheme, Number(walk.dataset.firstRoll), chosenPlan().value);
  allow();
  own = { commitment: await house.commit() };
  signed = await house.sign();
  own.receipt = signed.receipt;
  byId("commitment").textContent = own.commitment;
  byId("seed").value = randomSeed(4);
  allow("seed", "send");
  byId("send").focus();
}

function addSeed() {
  byId("seed").value = byId("seed").value.trim() || randomSeed(4);
  house.record.clientSeed = own.clientSeed = byId("seed").value;
  house.record.players = [{ clientSeed: own.clientSeed }];
  allow("roll");
  byId("roll").focus();
}

async function roll() {
  byId("rolled").append(drawPair((await house.roll()).dice), " ");
  allow("roll", "reveal");
}

async function reveal() {
  allow();
  const record = house.reveal();
  byId("revealed").textContent = record.serverSeed;
  const result = await verify(record, own, signed.key);
  const hides = ({ code }) => own.receipt && code === "own-commitment"; // the receipt says the same, and proves it
  showResult(result, { own, hides, nameless: true, lead: confession(), remarks: await whatWasSigned(result) });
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
  const said = element("p", {}, say(`try.house.${plan}`));
  return element("div", { id: "confession", class: "held" }, said, rows && element("dl", {}, rows));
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
  on("seed-form", "submit", addSeed, "send");
  on("roll", "click", roll);
  on("reveal", "click", reveal);
  on("again", "click", () => {
    reset();
    chosenPlan().focus();
  });
  reset();
}
fetchAllFormulas();
