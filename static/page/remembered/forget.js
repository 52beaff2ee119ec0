// Says what this browser remembers, and forgets it after a question.
import { byId, element, fill } from "../shared/dom.js";
import { forget } from "./store.js";
import { matchId, state, update } from "../match/state.js";
import { storedKeys } from "./keys.js";
import { say } from "../shared/words.js";

let drawn;

function button(id, label, act) {
  const made = element("button", { type: "button", class: "quiet", id }, label);
  made.addEventListener("click", async () => {
    await act();
    byId("memory").focus({ preventScroll: true }); // the button itself is gone
  });
  return [made, " "];
}

function question(keys) {
  const yes = () => {
    forget(keys);
    return update({ confirming: null, kept: null, forgotten: true });
  };
  return [
    element("p", { role: "alert" }, say(state.confirming === "one" ? "match.sure-one" : "match.sure-all", { count: keys.length })),
    button("forget-yes", say("match.forget"), yes),
    button("forget-no", say("match.keep"), () => update({ confirming: null })),
  ];
}

export function drawMemory(readable) {
  const [mine, all] = [storedKeys(matchId), storedKeys()];
  const forgotten = state.forgotten && !mine.length;
  const live = state.checked.record.status === "playing";
  // Drawing the same buttons anew would take the focus, or a tap, from under the visitor.
  const wanted = JSON.stringify([mine, all, forgotten, readable, state.confirming]);
  if (wanted === drawn) return;
  drawn = wanted;
  const offers = [
    forgotten && live && button("remember", say("match.remember-again"), () => update({ forgotten: false })),
    mine.length > 0 && button("forget-one", say("match.forget-one"), () => update({ confirming: "one" })),
    all.length > 0 && button("forget", say("match.forget-all"), () => update({ confirming: "all" })),
  ];
  fill(
    byId("memory"),
    forgotten && element("p", {}, say("match.forgotten")),
    !readable && element("p", {}, say("match.memory-unreadable")),
    all.length > 0 && element("p", {}, say("match.memory")),
    offers, // they stay where they are, so that a double tap cannot land on the answer
    state.confirming && question(state.confirming === "one" ? mine : all),
  ).hidden = false;
}
