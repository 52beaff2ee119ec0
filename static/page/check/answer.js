// What the check form answers: either complaints, by field, or a result. fairpage/checkform/answer.py does the same.
import { InvalidRecord } from "../../core/errors.js";
import { trim } from "../../core/record.js";
import { schemeOf, withFormulas } from "../../core/schemes/index.js";
import { verify } from "../../core/verify.js";
import { Form } from "./fields.js";
import { sayRefusal } from "../shared/findings.js";
import { hintsFor } from "./hints.js";
import { findRecord, NotARecord } from "./pasted.js";
import { typedRecord } from "./typed.js";
import { withFileParts } from "../receipts/file-answer.js";
import { say } from "../shared/words.js";

// These speak of a record. For typed input a remark at the field says the same in a player's words.
const shownAtAField = ({ code, params }) =>
  ["no-commitment", "games-missing", "mines-mismatch"].includes(code) || (code === "not-recorded" && params.reason !== "some-rolls");

export async function answerRecord({ record: text, file }) {
  const [pasted, name] = [trim(text), file.name ? "file" : "record"];
  if (Boolean(pasted) === Boolean(file.name)) return { complaints: { [name]: pasted ? say("check.not-both") : say("check.need.record") } };
  try {
    const { within, ...parts } = await findRecord(pasted || file);
    const result = await verify(parts.record);
    const answer = { result, hints: await hintsFor(result), remarks: within ? [[name, say(`records.within.${within}`)]] : [] };
    return within === "evidence" ? await withFileParts(answer, name, parts) : answer;
  } catch (error) {
    return refused(name, error);
  }
}

export async function answerSeeds(given) {
  const form = new Form(given);
  try {
    const record = await typedRecord(form);
    const answer = record && (await judge(form, record));
    return Object.keys(form.complaints).length ? { complaints: form.complaints } : answer;
  } catch (error) {
    return refused(error.field in given ? error.field : "scheme", error);
  }
}

function refused(name, error) {
  if (error instanceof InvalidRecord) return { complaints: { [name]: sayRefusal(error.params) } };
  if (error instanceof NotARecord) return { complaints: { [name]: error.message }, link: error.link };
  throw error;
}

async function judge(form, record) {
  const { minePositions: tiles = [], mineCount: total } = record;
  let result = await verify(record);
  const strays = tiles.filter((tile) => !result.computed.minePositions.includes(tile));
  const someMines = !strays.length && tiles.length > 0 && tiles.length < total && say("check.some-mines", { count: tiles.length, total });
  if (someMines) {
    form.remarks.push(["minePositions", someMines]);
    result = await verify({ ...record, minePositions: null });
  }
  if (tiles.length && !form.text("mineCount")) form.remarks.push(["mineCount", say("check.assumed-mines", { count: total })]);
  if (form.rounds.length > 1) {
    const { mines } = await withFormulas(schemeOf(record));
    result.computed.rounds = form.rounds.map((nonce) => ({ nonce, minePositions: mines({ ...record, nonce }) }));
    if (tiles.length) form.remarks.push(["nonce", say("check.first-round-only")]);
  }
  const hints = await hintsFor(result, true);
  if (!hints.length) explain(form, result, strays, someMines);
  const hides = (finding) => hints.length || shownAtAField(finding);
  return { typed: true, result, hints, remarks: form.remarks, someMines, hides };
}

function explain(form, { record, findings }, strays, someMines) {
  const count = (code) => findings.filter((found) => found.code === code).length;
  const remark = (name, text) => form.remarks.push([name, text]);
  const [wrong, word] = [count("roll-mismatch"), say("check.game-word")];
  // An empty field is asked for before anything is called a failure that it could explain.
  if (strays.length && !form.text("mineCount")) form.complain("mineCount", say("check.need.mineCount"));
  else if (!record.commitment && (strays.length || 2 * wrong > record.rolls?.length)) form.complain("commitment", say("check.need.commitment"));
  if (count("commitment-mismatch")) remark("serverSeed", say("check.seed-slips", { count: [...record.serverSeed].length }));
  else if (strays.length) remark("minePositions", say("check.not-a-mine", { tile: strays[0] }));
  else if (wrong > 1) remark("dice", say("check.typed-slips", { word }));
  if (!record.commitment) remark("commitment", say("check.without.commitment"));
  if (count("games-missing") && !wrong) remark("dice", say("check.without.games", { word }));
  if (!(record.rolls?.length || record.minePositions || someMines)) {
    const name = record.rolls ? "dice" : "minePositions";
    remark(name, say(`check.without.${name}`));
  }
}
