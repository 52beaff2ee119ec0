// /fair/check and the offline verifier. Nothing is sent, unless the browser cannot check and the visitor asks for it.
import { answerRecord, answerSeeds } from "./check/answer.js";
import { byId, element, fill } from "./shared/dom.js";
import { fetchAllFormulas } from "./shared/formulas.js";
import { goToResult, show, showResult, witness } from "./shared/result.js";
import { controlFor, goToField, linkToField, sayAt, showUnderstood } from "./check/field-errors.js";
import { href, say } from "./shared/words.js";

const ANSWERS = { "seeds-form": answerSeeds, "record-form": answerRecord };
const controls = [...document.querySelectorAll("form [name]")];
const askServer = byId("ask-server"); // the offline file has none
let edits = 0;
let checked = null; // the form whose answer is shown

// The tab's own history holds the form, for Back and for a reload. Nothing else stores it.
function remember() {
  const values = controls.filter(({ type }) => type !== "file").map(({ name, value }) => [name, value]);
  try {
    history.replaceState({ values, checked }, "");
  } catch {
    // Browsers limit how much is kept, and how often. The form works without.
  }
}

function restore() {
  const { values = [], checked: form } = history.state ?? {};
  for (const [name, value] of values) controlFor(name).value = value;
  showSchemeFields();
  showUnderstood();
  const lostFile = form === "record-form" && !byId("pasted").value && !byId("file").value;
  if (form && !lostFile) check(byId(form));
}

// Another language takes over this entry of the history, and so what was typed.
function changeLanguage(event) {
  const link = event.target.closest("a[hreflang]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState(history.state, "", link.href);
  location.reload();
}

function clearResult() {
  edits++;
  checked = null;
  fill(byId("result"));
  if (askServer) askServer.hidden = true;
}

function showSchemeFields() {
  for (const field of document.querySelectorAll("[data-for]")) {
    field.hidden = !field.dataset.for.split(" ").includes(byId("scheme").value);
    // What cannot be seen must not count.
    for (const control of field.querySelectorAll("[name]")) control.disabled = field.hidden;
  }
}

async function check(form) {
  clearResult();
  checked = form.id;
  remember();
  const started = edits;
  const answer = await ANSWERS[form.id](Object.fromEntries(new FormData(form))).catch(() => ({}));
  if (edits !== started) return;
  form.after(byId("result"), ...(askServer ? [askServer] : []));
  for (const control of controls) sayAt(control, answer.complaints?.[control.name], answer.remarks);
  if (answer.complaints) showComplaints(answer);
  else if (answer.result) showAnswer(answer);
  else showUnavailable();
}

function showComplaints({ complaints, link }) {
  const names = controls.map(({ name }) => name).filter((name) => complaints[name]);
  const listed = names.map((name) => element("p", {}, linkToField(name), complaints[name]));
  const open = link && element("p", { class: "actions" }, element("a", { id: "match-link", href: link.address }, say("check.open-link", link)));
  show("error", { headline: say("check.not-yet"), inCard: [element("div", { role: "alert" }, listed), open] });
  if (link) goToResult();
  else goToField(names[0]);
}

function showAnswer({ typed, result, remarks, signatures, fragment, ...answer }) {
  const { matchId } = result.record;
  const ownPage = askServer && matchId && element("a", { href: href("/fair", { match: matchId }) + (fragment ? `#${fragment}` : "") }, say("check.own-page"));
  showResult(result, {
    ...answer,
    slipped: typed && answer.hints.length > 0,
    remarks: [signatures, remarks.map(([name, remark]) => element("p", { class: "hint", "data-remark": name }, typed && linkToField(name), remark))],
    caveat: element("p", { id: "no-audit" }, say("check.no-audit"), ownPage && [" ", ownPage]),
  });
  goToResult();
}

function showUnavailable() {
  show("error", { headline: say("check.cannot-check"), inCard: witness("unavailable", say("verdict.no-crypto")) });
  if (askServer) askServer.hidden = false;
  goToResult();
}

function edited({ target }) {
  clearResult();
  // The newer of a pasted record and a file is the one that is meant.
  const other = { pasted: byId("file"), file: byId("pasted") }[target.id];
  if (other) other.value = "";
  // A complaint stays until its own field is edited. A remark goes with the result that it explains.
  for (const control of controls) {
    if (control === target || control === other || control.getAttribute("aria-invalid") !== "true") sayAt(control);
  }
  if (target.id === "scheme") showSchemeFields();
  if (target.id === "dice") showUnderstood();
  remember();
}

for (const form of Object.keys(ANSWERS).map(byId)) {
  form.addEventListener("input", edited);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check(form);
  });
}
askServer?.querySelector("button").addEventListener("click", () => byId(checked).submit());
addEventListener("click", changeLanguage);
// Following a link within the page makes a new entry in the history.
addEventListener("hashchange", remember);
// Only by then has the browser put back what it kept itself.
addEventListener("pageshow", ({ persisted }) => persisted || restore());
showSchemeFields();
fetchAllFormulas();
