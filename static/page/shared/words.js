// The page's sentences in its language, and the site's addresses. The server sends those that its scripts name.
import { createTranslator } from "../../core/messages.js";

const { sentences, ...edition } = JSON.parse(document.getElementById("words").textContent);
export const translator = createTranslator(sentences, edition.language, document.dir);

export const say = translator.say;
export const learn = (more) => Object.assign(sentences, more);
export const hasSentence = (key) => key in sentences;
export const formatTime = (time, timeStyle = "short") => new Date(time).toLocaleString(edition.language, { dateStyle: "long", timeStyle });

// A change of language keeps the fragment, which the server cannot put into those links.
addEventListener("click", ({ target }) => {
  const link = target.closest("a[hreflang]");
  if (link) link.hash = location.hash;
});

// The address for a path of this site, under its prefix and with the chosen language.
export function href(path, query = {}) {
  const pairs = Object.entries({ ...query, ...edition.kept }).map((pair) => pair.map(encodeURIComponent).join("="));
  return edition.root + path + (pairs.length ? `?${pairs.join("&")}` : "");
}
