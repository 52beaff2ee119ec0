// The match page. It starts with what checks the record; own.js and the rest load when there is a use for them.
import { copyIn, trim } from "../core/record.js";
import { checkPage } from "./match/crosscheck.js";
import { reopenFolds } from "./match/folds.js";
import { byId, enableCopying, goTo } from "./shared/dom.js";
import { matchId, restore, state, subscribe, update } from "./match/state.js";
import { storedKeys } from "./remembered/keys.js";
import { showUnconfirmed, showVerdict } from "./match/verdict-box.js";
import { say } from "./shared/words.js";

const query = new URLSearchParams(location.search);
const anchor = location.hash.slice(1);
const live = "live" in byId("verdict").dataset;
const returned = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
const layOutRolls = () => byId("outcomes").removeAttribute("data-waiting");
const loadOwn = async () => await import("./match/own.js");
let own;

async function draw() {
  const inDoubt = byId("verdict").dataset.served !== "verified" || state.checked?.disagreements.length;
  try {
    if (!own && (inDoubt || copyIn(location.hash.slice(1)) || state.draft || state.forgotten || storedKeys(matchId).length)) {
      showUnconfirmed();
      own = await loadOwn();
    }
    if (state.checked) await (own ? own.drawOwn() : showVerdict(state.checked));
  } catch {
    showVerdict({ ...state.checked, result: null, unloaded: true });
  }
}

async function find() {
  const { drawFinder } = await import("./match/finder.js");
  if (!state.checked?.record) return;
  drawFinder(state.checked.record, state.sought, matchId);
  own?.rewriteLinks();
}

// An anchor alone does not tell the server which game to show.
function followAnchor() {
  const [id, n] = location.hash.match(/roll-(\d+)$/) ?? [];
  if (location.hash !== `#${id}` || byId(id) || query.get("roll") === n || !document.querySelector(".all-rolls")) return;
  location.replace(`?${new URLSearchParams({ ...Object.fromEntries(query), roll: n })}#${id}`);
}

async function start() {
  update();
  const checked = await checkPage({ toCompare: false });
  const asked = trim(query.get("match"));
  if (checked.record && checked.record.matchId !== (asked.includes("/") ? matchId : asked)) {
    checked.disagreements.push(say("match.other-match"));
  }
  await update({ checked });
  requestAnimationFrame(() => setTimeout(layOutRolls)); // once the verdict is on the screen
  // Where the link has no anchor, or a copy in its place, the browser went nowhere.
  if ((!anchor || location.hash.includes("=")) && !returned) {
    goTo([anchor, `roll-${query.get("roll")}`, query.has("page") && "outcomes", query.has("game") && "tables"].map((id) => id && byId(id)).find(Boolean));
  }
  if (live && own && checked.record) (await import("./match/live.js")).keepWatching();
}

function comeBack() {
  restore();
  update();
}

if (returned) layOutRolls(); // or the page would be too short for its old position
restore();
if (returned) reopenFolds();
followAnchor();
subscribe(draw);
subscribe(() => state.sought && find().catch(() => (byId("found").textContent = say("match.not-loaded"))));
addEventListener("hashchange", comeBack);
addEventListener("hashchange", followAnchor);
addEventListener("storage", () => update());
addEventListener("pageshow", (event) => event.persisted && comeBack());
addEventListener("change", ({ target: { form } }) => {
  if (form?.id === "finder") update({ sought: Object.fromEntries([...form.elements].map(({ id, value }) => [id, value])) });
});
byId("typed-copy").addEventListener("input", () => {
  update({ draft: { commitment: byId("own-commitment").value, clientSeed: byId("own-seed").value }, refused: false });
});
byId("typed-copy").addEventListener("submit", (event) => {
  event.preventDefault();
  loadOwn().then(({ compareDraft }) => compareDraft(), () => (byId("typed-error").textContent = say("match.not-loaded")));
});
for (const id of ["typing", "finder"]) byId(id)?.removeAttribute("hidden");
enableCopying();
start();
