// Watches a live match for its end, less and less often, and not at all while the page is out of sight.
import { readRecord } from "../core/reader.js";
import { byId } from "./dom.js";
import { href, say } from "./words.js";

const FIRST_PAUSE = 3000;
const LONGEST_PAUSE = 30000;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const shownAgain = () => new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

async function look(matchId) {
  try {
    const response = await fetch(href("/fair/record", { match: matchId }), { cache: "no-store" });
    if (response.ok) return readRecord(await response.json());
    await sleep(1000 * (Number(response.headers.get("Retry-After")) || 0));
  } catch {
    // No network just now. That says nothing about the match.
  }
  return null;
}

export async function watch(record, onProgress) {
  const status = byId("watch") ?? byId("own-summary");
  status.textContent = say("match.watching");
  for (let pause = FIRST_PAUSE; ; pause = Math.min(pause * 1.3, LONGEST_PAUSE)) {
    await sleep(pause);
    if (document.hidden) await shownAgain();
    const latest = await look(record.matchId);
    if (!latest) continue;
    if (latest.status !== "playing" || latest.commitment !== record.commitment) break;
    onProgress(latest);
    const text = latest.rolls?.length ? say("match.rolls-so-far", { count: latest.rolls.length }) : say("match.watching");
    if (status.textContent !== text) status.textContent = text;
  }
  // A reload would throw away what is typed and not yet compared.
  while (document.activeElement.matches("input") && document.activeElement.value !== document.activeElement.defaultValue) {
    status.textContent = say("match.ended-while-typing");
    await sleep(1000);
  }
  location.reload();
}
