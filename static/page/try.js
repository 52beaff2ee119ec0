// /fair/try: the four steps against a pretend house, checked by the real verifier.
import { verify } from "../core/verdict.js";
import { byId, element } from "./dom.js";
import { say } from "./words.js";
import { House, randomSeed } from "./house.js";
import { drawDice, showResult } from "./result.js";

const walk = byId("walk");
const plan = () => document.querySelector("[name=house]:checked").value;
let house;
let own;
let queue = Promise.resolve();

function allow(...ids) {
  for (const id of ["commit", "seed", "send", "roll", "reveal"]) byId(id).disabled = !ids.includes(id);
}

function reset() {
  for (const id of ["commitment", "rolled", "revealed", "result"]) byId(id).replaceChildren();
  byId("confession").hidden = byId("again").hidden = true;
  byId("seed").value = "";
  house = new House(walk.dataset.scheme, Number(walk.dataset.firstRoll));
  allow("commit");
}

async function commit() {
  own = { commitment: await house.commit() };
  byId("commitment").textContent = own.commitment;
  byId("seed").value = randomSeed(4);
  allow("seed", "send");
  byId("send").focus();
}

function addSeed() {
  house.record.clientSeed = own.clientSeed = byId("seed").value.trim();
  allow("roll");
  byId("roll").focus();
}

async function roll() {
  const { dice } = await house.roll(plan());
  byId("rolled").append(element("span", { class: "dice" }, drawDice(dice)));
  allow("roll", "reveal");
}

async function reveal() {
  while (plan() !== "honest" && !house.cheated) await roll();
  allow();
  const record = house.reveal();
  byId("revealed").textContent = record.serverSeed;
  showResult(await verify(record, own), [], [], say("try.caught"));
  byId("confession").textContent = say(`try.house.${house.cheated?.how ?? "honest"}`, house.cheated);
  byId("confession").hidden = byId("again").hidden = false;
}

// Steps run one after another, however fast the taps come.
function on(id, type, step) {
  byId(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    queue = queue.then(() => byId(id).disabled || step());
  });
}

if (globalThis.crypto?.subtle) {
  byId("cannot-run").hidden = true;
  walk.hidden = false;
  on("commit", "click", commit);
  on("seed-form", "submit", addSeed);
  on("roll", "click", roll);
  on("reveal", "click", reveal);
  on("house", "change", () => byId("again").hidden || reset());
  on("again", "click", () => {
    reset();
    byId("house").querySelector(":checked").focus();
  });
  reset();
}
