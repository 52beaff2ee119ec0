// /fair/check and the offline verifier. Nothing is sent, unless the browser cannot check and the visitor asks for it.
import { hintsFor } from "./hints.js";
import { InvalidRecord } from "../core/errors.js";
import { verify } from "../core/verdict.js";
import { byId } from "./dom.js";
import { sayRefusal } from "./findings.js";
import { say } from "./words.js";
import { showRefusal, showResult, showUnavailable } from "./result.js";
import { InvalidForm, typedRecord, wholeRecord } from "./typed.js";

const askServer = byId("ask-server");
let edits = 0;
let lastForm;

function clearResult() {
  edits++;
  byId("result").replaceChildren();
  if (askServer) askServer.hidden = true;
}

function showSchemeFields() {
  for (const field of document.querySelectorAll("[data-for]")) {
    field.hidden = !field.dataset.for.split(" ").includes(byId("scheme").value);
    // What cannot be seen must not count.
    for (const control of field.querySelectorAll("[name]")) control.disabled = field.hidden;
  }
}

async function check(form, read) {
  clearResult();
  const started = edits;
  try {
    const result = await verify(await read(Object.fromEntries(new FormData(form))));
    const hints = await hintsFor(result);
    const seatless = result.record.rolls?.length && !result.record.rolls.some((roll) => roll.seat);
    const slipped = read === typedRecord && !hints.length && result.findings.some(({ code }) => code === "roll-mismatch");
    const remarks = [slipped && say("check.typed-slips"), say("checks.commitment-first.absent"), seatless && say("checks.seats.absent")].filter(Boolean);
    if (edits === started) showResult(result, hints, remarks, say("check.failed-why"));
  } catch (error) {
    if (edits !== started) return;
    if (error instanceof InvalidRecord) return showRefusal(sayRefusal(error.params));
    if (error instanceof InvalidForm) return showRefusal(error.message);
    showUnavailable();
    lastForm = form;
    if (askServer) askServer.hidden = false;
  }
}

for (const [form, read] of [[byId("seeds-form"), typedRecord], [byId("record-form"), wholeRecord]]) {
  form.addEventListener("input", clearResult);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    check(form, read);
  });
}
// The newer of a pasted record and a file is the one that is meant.
byId("pasted").addEventListener("input", () => (byId("file").value = ""));
byId("file").addEventListener("change", () => (byId("pasted").value = ""));
byId("scheme").addEventListener("change", showSchemeFields);
askServer?.querySelector("button").addEventListener("click", () => lastForm.submit());
addEventListener("pageshow", showSchemeFields);
showSchemeFields();
