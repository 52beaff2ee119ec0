// Keeps the desk's work through Back, reload and a change of language, and hides a result whose form has changed.
import { byId, element, enableCopying } from "./shared/dom.js";

const PREFIX = "fairpage-desk:";
const WITH_WORK = "#ticket-";
const ASKED = ["message", "roll", "history", "last", "lang"];
const form = () => byId("desk");
const field = (name) => form().elements.namedItem(name);

// Each entry in the tab's history has work of its own. Its fragment names it, which the language links keep.
const id = location.hash.startsWith(WITH_WORK) ? location.hash.slice(WITH_WORK.length) : Date.now();
const key = PREFIX + id;
let claimed = false;
let lookedUp = null; // the fields that give the result on the page

function fields() {
  return Object.fromEntries([...new FormData(form())].filter(([, value]) => typeof value === "string"));
}

function save(typed = fields()) {
  // This also makes the entry a plain GET, so that Back and reload bring no question about sending the form again.
  if (!claimed) history.replaceState(null, "", WITH_WORK + id);
  claimed = true;
  const work = JSON.stringify({ lookedUp, typed });
  try {
    const others = Object.keys(sessionStorage).filter((name) => name.startsWith(PREFIX) && name !== key);
    for (const name of others.sort().slice(0, -8)) sessionStorage.removeItem(name);
    sessionStorage.setItem(key, work);
  } catch {
    // Storage is blocked or full. The work then lasts as long as the page.
  }
}

function saved() {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

function showWhetherOutdated() {
  const changed = (name) => field(name)?.value !== lookedUp[name];
  const outdated = Boolean(lookedUp) && (ASKED.some(changed) || field("file").files.length > 0);
  byId("outdated").hidden = !outdated;
  byId("result").hidden = outdated;
}

function onInput({ target }) {
  field(`was-${target.name}`)?.remove(); // typed for this ticket, even if in the same words
  showWhetherOutdated();
  save();
}

// A proxy would refuse the whole form for it, message and all.
function leaveOutLargeFile() {
  const input = field("file");
  const file = input.files[0];
  if (!file || file.size <= Number(input.dataset.limit)) return;
  form().append(element("input", { type: "hidden", name: "file-too-large", value: file.name }));
  input.value = "";
}

function bindForm() {
  lookedUp = byId("outcome") ? fields() : null;
  enableCopying(form());
  form().addEventListener("input", onInput);
  form().addEventListener("submit", leaveOutLargeFile);
  // What was typed goes on to the next entry, so Back shows this one's ticket as it was looked up.
  form().addEventListener("submit", () => lookedUp && save({ ...lookedUp, reply: field("reply").value }));
}

// The result is asked for again, not stored, so that it is never stale.
async function lookUpAgain(work) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...work.lookedUp, reply: work.typed.reply ?? "" })) body.set(name, value);
  const answer = await fetch(form().action, { method: "POST", body });
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("desk");
  if (!fresh) throw new Error(`status ${answer.status}`);
  form().replaceWith(fresh);
}

async function restore(work) {
  const notice = byId("restoring");
  if (work.lookedUp) {
    Object.assign(notice, { hidden: false, textContent: "Looking the message up again…" });
    form().hidden = true;
    try {
      await lookUpAgain(work);
    } catch {
      notice.textContent = "The desk did not answer. Your work is kept: reload the page to try again.";
      return;
    }
    notice.hidden = true;
  }
  bindForm();
  for (const name of [...ASKED, "more"].filter(field)) field(name).value = work.typed[name] ?? "";
  showWhetherOutdated();
  save();
  if (lookedUp) byId("result").scrollIntoView();
}

const work = saved();
// A link within the page would add an entry without work.
document.addEventListener("click", (event) => {
  const link = event.target.closest('#desk a[href^="#"]');
  if (!link) return;
  event.preventDefault();
  byId(link.hash.slice(1)).scrollIntoView();
});
// Safari keeps the page for Back, but resets its fields.
addEventListener("pageshow", (event) => event.persisted && location.reload());
if (work) {
  restore(work);
} else {
  bindForm();
  if (lookedUp) save();
}
