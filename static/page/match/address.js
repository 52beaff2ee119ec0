// Reads the copies in the page's address, and writes what is known into it and into each link to this match.
import { readFragment } from "../../core/fragment.js";
import { copyIn } from "../../core/record.js";
import { href } from "../shared/words.js";
import { change, matchId, state } from "./state.js";

const MOST_WRITTEN = 30;
const TYPED_PART = /^(amp;)*typed/i;
let current = ""; // the copies in the address when it was last read or written

const inAddress = () => copyIn(location.hash.slice(1));
export const addressOf = ({ fragment }) => `${location.origin}${href("/fair", { match: matchId })}#${fragment}`;

// Takes a new address into the state. What this tab added to it is left out, as that may have been corrected since.
export function readAddress() {
  const fragment = inAddress();
  if (!fragment || fragment === current) return;
  current = fragment;
  const link = new Map(state.written).get(fragment);
  change(link === undefined ? withTypedApart(fragment) : { link });
}

// What was typed in another tab goes into the fields, where a slip can be corrected.
function withTypedApart(fragment) {
  const { own } = readFragment(fragment).copies.find(({ source }) => source === "typed") ?? {};
  if (!own) return { link: fragment };
  const draft = { commitment: own.commitment ?? "", clientSeed: own.clientSeed ?? "" };
  return { link: withoutTyped(fragment), draft, refused: false, typed: { own, draft, source: "link" } };
}

export const withoutTyped = (fragment) => fragment.split("&").filter((part) => !TYPED_PART.test(part)).join("&");

// The fragment takes the place of each link's anchor, which keep-fragment.js then goes to.
export function writeAddress({ fragment }) {
  if (inAddress() && inAddress() !== current) return; // a newer address is about to be drawn
  if (fragment !== state.link) change({ written: [...new Map(state.written).set(fragment, state.link)].slice(-MOST_WRITTEN) });
  if (fragment !== inAddress()) history.replaceState(null, "", location.search + (fragment && `#${fragment}`));
  current = inAddress();
  for (const link of document.links) {
    if (!(fragment || "anchor" in link.dataset) || !leadsHere(link)) continue;
    link.dataset.anchor ??= link.hash.slice(1);
    if (link.hash.slice(1) !== fragment) link.hash = fragment || link.dataset.anchor;
  }
}

function leadsHere({ origin, pathname, search }) {
  const here = origin === location.origin && pathname === location.pathname;
  return here && (search === location.search || new URLSearchParams(search).get("match") === matchId);
}
