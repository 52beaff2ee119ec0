// Watches a live match, less and less often while nothing happens, and not at all while the page is out of sight.
import { readRecord } from "../../core/reader.js";
import { schemeOf } from "../../core/schemes/index.js";
import { checkPage } from "./crosscheck.js";
import { byId, enableCopying } from "../shared/dom.js";
import { remember } from "../remembered/sync.js";
import { fetchText, isShown } from "../shared/fetch.js";
import { matchId, state, subscribe, update } from "./state.js";
import { served, write } from "./verdict-box.js";
import { href, say } from "../shared/words.js";

const FIRST_PAUSE = 3000;
const LONGEST_PAUSE = 30000;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const shownAgain = () => new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

function drawStatus() {
  const [status, count] = [byId("watch"), state.checked.record?.rolls?.length];
  if (!status) return;
  const key = { unanswered: "match.no-answer", ended: "match.ended-while-typing" }[state.lastLook];
  const usual = !schemeOf(state.checked.record).reveals ? "match.growing" : count ? "match.rolls-so-far" : "match.watching";
  write(status, say(key ?? usual, { count }));
  status.hidden = state.lastLook === "gone";
}

// Takes over the parts of the page that grow with the match. Gives false where only a reload would show the truth.
async function catchUp() {
  const fresh = new DOMParser().parseFromString(await fetchText(location.search), "text/html");
  const verdict = fresh.getElementById("verdict").dataset;
  if (!("live" in verdict) || verdict.served !== byId("verdict").dataset.served) return false;
  if (fresh.getElementById("findings")?.textContent !== byId("findings")?.textContent) return false;
  served.labelled = byId("headline").dataset.served = fresh.getElementById("headline").dataset.served;
  served.reason = fresh.getElementById("reason").textContent;
  const finding = byId("finder")?.contains(document.activeElement);
  for (const id of ["about", "voids", "checks", "seeds", "record", finding ? "tables" : "outcomes"]) byId(id)?.replaceWith(fresh.getElementById(id));
  byId("finder")?.removeAttribute("hidden");
  enableCopying(byId("seeds"));
  return true;
}

// Looks at the match again. Gives "same", "changed", "ended", "gone" or "unanswered".
async function look() {
  try {
    const latest = await readRecord(JSON.parse(await fetchText(href("/fair/record", { match: matchId }))));
    if (latest.status !== "playing") return "ended";
    if (isShown(latest, state.checked.record)) return "same";
    remember(latest); // the page may be a moment later, when a rewritten roll is already put back
    if (!(await catchUp())) return "ended";
    state.checked = await checkPage();
    return "changed";
  } catch (refusal) {
    if (refusal.status === 404) return "gone";
    await sleep(1000 * Math.min(Number(refusal.headers?.get("Retry-After")) || 0, 60));
    return state.lastLook === "gone" ? "gone" : "unanswered";
  }
}

export async function keepWatching() {
  subscribe(drawStatus);
  drawStatus();
  for (let pause = FIRST_PAUSE; state.lastLook !== "ended"; pause = Math.min(pause * 1.3, LONGEST_PAUSE)) {
    await sleep(pause);
    if (document.hidden) await shownAgain();
    await update({ lastLook: await look() });
    if (state.lastLook === "changed") pause = Math.max(FIRST_PAUSE, pause / 2);
  }
  // What is typed outlasts a reload, but the keyboard would vanish under the player's thumbs.
  for (let draft; document.activeElement.matches("input") && draft !== state.draft; await sleep(FIRST_PAUSE)) draft = state.draft;
  location.reload();
}
