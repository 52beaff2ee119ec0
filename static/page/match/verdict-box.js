// Draws the verdict's box: what the server said, unless the browser has something else to say.
import { byId, element, fill } from "../shared/dom.js";
import { say } from "../shared/words.js";

const [box, headline, server, browser] = ["verdict", "headline", "server-verdict", "browser-verdict"].map(byId);
export const served = { labelled: headline.textContent, reason: byId("reason").textContent, label: server.textContent };

// For the time in which a copy is known of, but not yet compared.
export function showUnconfirmed() {
  if (box.dataset.tone !== "verified") return;
  box.dataset.tone = "unconfirmed";
  headline.textContent = served.labelled;
}

// The first argument is from checkPage(). `sentences` are a headline and a reason, and `unable` says why there is no verdict.
export function showVerdict({ result, why, unloaded, disagreements = [] }, instead = {}) {
  const { verdict = result?.verdict, unable = unloaded ? say("match.not-loaded") : why } = instead;
  let { tone = box.dataset.served, sentences, items = [] } = instead;
  if (disagreements.length) {
    tone = "failed";
    sentences = instead.disputed ?? [say("match.disagree"), say("match.disagree-why")];
    items = [...disagreements.slice(0, 5).map((line) => element("li", {}, line)), ...items];
  }
  // Until the browser has said it too, the headline is labelled as the server's.
  write(headline, sentences ? sentences[0] : result ? headline.dataset.served : served.labelled);
  write(byId("reason"), sentences ? sentences[1] : served.reason);
  box.dataset.tone = tone === "verified" && unloaded ? "unconfirmed" : tone;
  const list = byId("browser-findings");
  if (list.textContent !== items.map((item) => item.textContent).join("")) fill(list, items);
  list.hidden = !items.length;
  byId("limit")?.toggleAttribute("hidden", tone !== box.dataset.served);

  const doubted = tone !== "verified" && tone !== box.dataset.served && server.dataset.verdict === "verified";
  write(server, doubted && !disagreements.length ? say("match.record-only") : served.label);
  const otherFigures = disagreements.length > 0 && result?.verdict === server.dataset.verdict;
  write(browser, unable || say(otherFigures ? "match.not-this-page" : `verdict.names.${verdict}`));
  browser.dataset.verdict = unable ? "unavailable" : verdict;
  browser.classList.toggle("disputed", disagreements.length > 0);
}

// A screen reader reads out whatever is written here, changed or not.
export function write(place, text) {
  if (place.textContent !== text) place.textContent = text;
}
