// The match page: checks the record, gathers the own copies, and keeps those in the address.
import { compareOwn } from "../core/own.js";
import { readOwn } from "../core/reader.js";
import { verdictOf } from "../core/findings.js";
import { offerToSend, showCopies } from "./copies.js";
import { checkPage, showVerdict } from "./crosscheck.js";
import { byId, enableCopying } from "./dom.js";
import { sayRefusal } from "./findings.js";
import { say } from "./words.js";
import { forgetAll, recall, remember, storedKeys } from "./remembered.js";

const TYPED = { typedCommitment: byId("own-commitment"), typedSeed: byId("own-seed") };
const query = new URLSearchParams(location.search);
const checking = checkPage();
// A fragment with "=" holds an own copy. Any other is a place on the page.
let fragment = "";
let notice = "";

function keepFragment(kept) {
  fragment = kept;
  if (fragment || location.hash.includes("=")) history.replaceState(null, "", location.search + fragment);
  for (const link of document.querySelectorAll('a[href*="/fair?match="]')) {
    link.dataset.anchor = link.dataset.anchor ?? link.hash;
    link.hash = fragment || link.dataset.anchor;
  }
  const fields = new URLSearchParams(fragment.slice(1));
  for (const [name, input] of Object.entries(TYPED)) input.value = input.defaultValue = fields.get(name) ?? "";
}

function copiesInFragment() {
  const pairs = [...new URLSearchParams(fragment.slice(1))].filter(([, value]) => value);
  const fields = Object.fromEntries(pairs);
  const read = (source, given) => {
    try {
      const twice = pairs.find(([name, value]) => fields[name] !== value);
      if (twice) return { error: sayRefusal({ reason: "given-twice", field: twice[0] }) };
      return { source, own: readOwn(given) };
    } catch (error) {
      return { error: sayRefusal(error.params) };
    }
  };
  return [read("link", fields), read("typed", { commitment: fields.typedCommitment, clientSeed: fields.typedSeed })];
}

async function judge() {
  const checked = await checking;
  const { record, result } = checked;
  if (!record) return showVerdict(checked);
  const given = copiesInFragment();
  const copies = given
    .filter(({ own }) => own && Object.keys(own).length)
    .map((copy) => ({ ...copy, record, findings: compareOwn(record, copy.own) }));
  try {
    copies.push(...[recall(record)].filter(Boolean));
  } catch {
    notice = say("match.memory-unreadable");
  }
  const findings = [...(result?.findings ?? []), ...copies.flatMap((copy) => copy.findings)];
  const verdict = verdictOf(findings, record.status);
  showCopies(copies, result?.verdict === "verified" && !checked.disagreements.length, notice);
  offerToSend(copies, record);
  byId("memory").hidden = !storedKeys().length;
  // Comparing a copy needs no cryptography, so a difference shows even where the rest cannot run.
  const judged = result || verdict === "differs" ? { verdict, findings, record } : null;
  showVerdict(checked, judged, given.find((copy) => copy.error)?.error);
}

function onAddressChange() {
  const holdsCopy = location.hash.includes("=");
  keepFragment(holdsCopy ? location.hash : fragment);
  if (holdsCopy) judge();
}

function onTyped(event) {
  event.preventDefault();
  const [commitment, clientSeed] = Object.values(TYPED).map((input) => input.value.trim());
  try {
    readOwn({ commitment, clientSeed });
  } catch (error) {
    byId("typed-error").textContent = sayRefusal(error.params);
    return;
  }
  byId("typed-error").textContent = "";
  const fields = new URLSearchParams(fragment.slice(1));
  for (const [name, input] of Object.entries(TYPED)) {
    if (input.value.trim()) fields.set(name, input.value.trim());
    else fields.delete(name);
  }
  keepFragment(String(fields) && `#${fields}`);
  const tone = byId("verdict").dataset.tone;
  judge().then(() => byId("verdict").dataset.tone !== tone && byId("verdict").scrollIntoView());
}

async function start() {
  const { record, disagreements } = await checking;
  const asked = query.get("match").trim();
  if (record && asked !== record.matchId && !asked.includes("/")) disagreements.push(say("match.other-match"));
  const live = record?.status === "playing";
  if (live && record.commitment && !remember(record)) notice = say("match.not-remembering");
  await judge();
  // The own copy took the place of the link's anchor.
  if (fragment && (query.has("roll") || query.has("page"))) {
    (byId(`roll-${query.get("roll")}`) ?? byId("outcomes")).scrollIntoView();
  }
  if (live) {
    const { watch } = await import("./live.js");
    watch(record, (latest) => notice !== say("match.forgotten") && remember(latest));
  }
}

if (location.hash.includes("=")) keepFragment(location.hash);
addEventListener("hashchange", onAddressChange);
byId("typing").hidden = false;
byId("typed-copy").addEventListener("submit", onTyped);
byId("forget").addEventListener("click", () => {
  forgetAll();
  notice = say("match.forgotten");
  judge();
});
enableCopying();
start();
