// All that the match page has been given or has seen. Each event changes this, and the page is then drawn from it anew.
// knowledge.js works out what follows from it.

export const matchId = document.getElementById("verdict").dataset.match;

// These outlast a link, Back and a reload, for as long as the tab is open.
const SESSION_STATE = {
  draft: null, // what stands in the fields of the typed copy
  refused: false, // whether that was submitted, and is no copy
  typed: null, // { own, draft, source }: the copy that was last read from the fields, or came as typed in a link
  written: [], // [fragment, link] for each address to which this tab has added something
  forgotten: false,
  sought: null, // the roll that the finder looks for
  unfolded: {}, // the ids of the open folds, by the page's query
};
const KEY = `fairpage:tab:2:${matchId}`;

export const state = {
  ...SESSION_STATE,
  checked: null, // the browser's own check of the record, from crosscheck.js
  signed: null, // { of, record, receipt }: the record in full, and the site's signature on it
  link: "", // the copies in the fragment that the page was opened with
  kept: null, // the remembered copy, which is here even where it cannot be stored
  stored: false,
  confirming: null, // "one" or "all", while the page asks whether to forget
  lastLook: null, // what came of the last look at a live match
};

const subscribers = [];
export const subscribe = (draw) => subscribers.push(draw);

// Changes the state without drawing.
export function change(changes) {
  Object.assign(state, changes);
  const names = Object.keys(SESSION_STATE);
  try {
    if (names.some((name) => name in changes)) sessionStorage.setItem(KEY, JSON.stringify(Object.fromEntries(names.map((name) => [name, state[name]]))));
  } catch {
    // Storage is blocked. The address still carries what counts.
  }
}

export function update(changes = {}) {
  change(changes);
  return Promise.all(subscribers.map((draw) => draw()));
}

export function restore() {
  try {
    Object.assign(state, JSON.parse(sessionStorage.getItem(KEY)));
  } catch {
    // As above.
  }
}
