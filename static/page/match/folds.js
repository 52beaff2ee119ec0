// What the match page folds away or leaves out: it stays open over Back and a reload, and all of it is printed.
import { byId } from "../shared/dom.js";
import { compareRolls } from "./crosscheck.js";
import { change, state } from "./state.js";

const folds = () => [...document.querySelectorAll(".fold")];

// Opens again what was open at this address, also in the luck, which luck.js brings later.
export function reopenFolds() {
  const ids = state.unfolded[location.search] ?? [];
  const reopen = (within) => within.querySelectorAll(".fold").forEach((fold) => (fold.open ||= ids.includes(fold.id)));
  reopen(document);
  addEventListener("filled", ({ target }) => reopen(target));
}

function noteFolds() {
  const ids = folds().flatMap(({ open, id }) => (open ? id : []));
  if (ids.length || state.unfolded[location.search]) change({ unfolded: { ...state.unfolded, [location.search]: ids } });
}

function unfoldForPrint() {
  const [closed, shown, all] = [folds().filter(({ open }) => !open), byId("tables"), document.querySelector(".all-rolls")];
  const restore = () => {
    for (const fold of closed) fold.open = false;
    if (shown && !shown.isConnected) byId("tables").replaceWith(shown);
  };
  addEventListener("afterprint", restore, { once: true });
  for (const fold of closed) fold.open = true;
  if (!all) return;
  const request = new XMLHttpRequest();
  request.open("GET", all.href, false); // printing waits for no promise
  try {
    request.send();
  } catch {
    return; // offline, so the print says that it shows one game
  }
  const tables = new DOMParser().parseFromString(request.responseText, "text/html").getElementById("tables");
  if (!tables) return;
  shown.replaceWith(tables);
  // The record may have changed since the verdict, which must not stand over rolls that it did not check.
  if (state.checked?.result && compareRolls(state.checked.result).length) tables.replaceWith(shown);
}

addEventListener("pagehide", noteFolds);
addEventListener("beforeprint", unfoldForPrint);
