// For the pages that verify nothing themselves.
import { copyIn } from "../core/record.js";
import { byId, enableCopying } from "./shared/dom.js";
import { storedKeys } from "./remembered/keys.js";
import { addressIn, withoutClosers } from "./shared/link.js";
import { href } from "./shared/words.js";

// An own copy is in a link's fragment, and should not reach the server just because the link was pasted.
function lookUp(event) {
  const typed = event.target.elements.match.value.trim();
  const [, link, fragment] = withoutClosers(addressIn(typed)).match(/^([^#]*)(#.*=.*)$/) ?? [];
  const again = typed === event.target.elements.match.defaultValue && location.hash.includes("=");
  if (!link && !again) return;
  event.preventDefault();
  if (again) location.reload();
  else location.assign(href("/fair", { match: link }) + fragment);
}

async function showWhatIsKept(matchId) {
  const link = copyIn(location.hash.slice(1));
  if (matchId && (link || storedKeys(matchId).length)) (await import("./remembered/view.js")).drawKept(matchId, link);
}

enableCopying();
document.querySelector(".lookup")?.addEventListener("submit", lookUp);
showWhatIsKept(byId("tried")?.dataset.match);
