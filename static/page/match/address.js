// Keeps the own copies in the address and in each link to this match, where they take the place of the anchor.
import { holdsCopy } from "../../core/record.js";
import { byId } from "../shared/dom.js";
import { matchId, state } from "./state.js";

const isTyped = (part) => /^typed(Commitment|Seed)=/.test(part);

// A typed copy that this tab wrote there, maybe since corrected, is not the link's. Anybody else's is.
export function linkInAddress() {
  const fragment = location.hash.slice(1);
  if (!holdsCopy(fragment)) return state.link;
  const parts = fragment.split("&");
  const ours = state.mirrors.includes(parts.filter(isTyped).join("&"));
  return parts.filter((part) => !(ours && isTyped(part))).join("&");
}

export function mirrorOf(typed) {
  const pairs = Object.entries({ typedCommitment: typed?.commitment, typedSeed: typed?.clientSeed });
  return String(new URLSearchParams(pairs.filter(([, value]) => value)));
}

export function keepAddress() {
  const mirror = state.link.split("&").some(isTyped) ? "" : mirrorOf(state.typed);
  const fragment = [state.link, mirror].filter(Boolean).join("&");
  if (!fragment && !state.mirrors.length) return;
  if (fragment !== location.hash.slice(1) && (fragment || holdsCopy(location.hash.slice(1)))) {
    history.replaceState(null, "", location.search + (fragment && `#${fragment}`));
  }
  for (const link of document.links) {
    if (link.dataset.carries === fragment || !leadsHere(link)) continue;
    link.dataset.anchor ??= link.hash.slice(1);
    link.dataset.carries = fragment;
    link.href = link.search + "#" + (fragment || link.dataset.anchor);
  }
}

function leadsHere({ origin, pathname, search }) {
  const here = origin === location.origin && pathname === location.pathname;
  return here && (search === location.search || new URLSearchParams(search).get("match") === matchId);
}

export function goTo(id) {
  const place = byId(id);
  if (!place) return;
  if (place.tabIndex < 0) place.tabIndex = -1;
  place.focus({ preventScroll: true });
  place.scrollIntoView();
}

// A browser does nothing about a link to the address that it is at.
export function followLink(event) {
  const link = event.target.closest("a[data-anchor]");
  if (link?.search !== location.search || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!link.dataset.anchor) return location.reload();
  history.pushState(null, "", link.href); // so that Back returns to where the link was
  goTo(link.dataset.anchor);
}
