// All that the match page knows. Whatever happens changes this, and the page is then drawn from it anew.

export const matchId = document.getElementById("verdict").dataset.match;

// These outlast a link, Back and a reload, for as long as the tab is open.
const OF_THE_TAB = {
  draft: null, // what stands in the fields of the typed copy
  compared: null, // what stood there at the last comparison
  typed: null, // the copy that was read from that
  mirrors: [], // each form in which this tab has put a typed copy into its address
  forgotten: false,
  sought: null, // the roll that the finder looks for
};
const KEY = `fairpage:tab:${matchId}`;

export const state = {
  ...OF_THE_TAB,
  checked: null, // the browser's own check of the record, from crosscheck.js
  link: "", // the fragment that the page was opened with, if it holds a copy
  kept: null, // the remembered copy, which is here even where it cannot be stored
  stored: false,
  refusal: "", // why the draft is no copy
  asking: null, // "one" or "all", while the page asks whether to forget
  lastLook: null, // what came of the last look at a live match
};

const drawers = [];
export const drawWith = (draw) => drawers.push(draw);

export function update(change = {}) {
  Object.assign(state, change);
  const names = Object.keys(OF_THE_TAB);
  try {
    if (names.some((name) => name in change)) {
      sessionStorage.setItem(KEY, JSON.stringify(Object.fromEntries(names.map((name) => [name, state[name]]))));
    }
  } catch {
    // Storage is blocked. The address still carries a typed copy.
  }
  return Promise.all(drawers.map((draw) => draw()));
}

export function restore() {
  try {
    Object.assign(state, JSON.parse(sessionStorage.getItem(KEY)));
  } catch {
    // As above.
  }
}
