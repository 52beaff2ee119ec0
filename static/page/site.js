// For the pages that verify nothing themselves.
import { enableCopying } from "./dom.js";

enableCopying();

// An own copy is in a link's fragment, and should not reach the server just because the link was pasted.
document.querySelector(".lookup")?.addEventListener("submit", (event) => {
  const typed = event.target.elements.match.value.trim();
  const [, link, fragment] = typed.match(/^([^#]*\/[^#]*)(#.*)$/) ?? [];
  const again = typed === event.target.elements.match.defaultValue && location.hash.includes("=");
  if (!link && !again) return;
  event.preventDefault();
  if (again) location.reload();
  else location.assign(`${event.target.action}?${new URLSearchParams({ match: link })}${fragment}`);
});
