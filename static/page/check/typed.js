// Makes a record from the seeds and outcomes that a visitor typed. fairpage/checkform/typed.py does the same on the server.
import { MAX_TILES, readRecord } from "../../core/reader.js";
import { trim } from "../../core/record.js";
import { MAX_ROLLS } from "../../core/rollreader.js";
import { schemeOf } from "../../core/schemes/index.js";
import { verify } from "../../core/verify.js";
import { readDice } from "./dice.js";
import { tidied } from "./fields.js";
import { refuseLink } from "./pasted.js";
import { numberedPastTies, rollerFor } from "../../core/ties.js";
import { say } from "../shared/words.js";

const ROLLS_BY_DEFAULT = 20;
const PROBE_ROLLS = 16;

// The record, or null where `form` has got a complaint.
export async function typedRecord(form) {
  for (const name of ["serverSeed", "commitment", "matchId"]) refuseLink(trim(form.given[name] ?? ""), name);
  const scheme = form.text("scheme");
  const seeds = { serverSeed: form.text("serverSeed", true), clientSeed: form.text("clientSeed") };
  const terms = { scheme, status: "finished", commitment: form.commitment() };
  if (terms.commitment === tidied("serverSeed", seeds.serverSeed)[0].toLowerCase()) {
    form.complain("serverSeed", say("check.seed-is-commitment"));
  }
  const { dealsMines, hasFirstRoll, usesMatchId } = schemeOf(terms) ?? {}; // the reader refuses an unknown one
  if (usesMatchId) seeds.matchId = matchId(form);
  if (hasFirstRoll) terms.firstRoll = form.number("firstRoll", 0, 1);
  Object.assign(terms, dealsMines ? mines(form) : rolls(form));
  const record = Object.keys(form.complaints).length ? null : await likeliest(form, seeds, terms);
  // An empty client seed is possible, but only outcomes that fit it show that it was meant.
  if (seeds.clientSeed || (record && (await outcomesFit(record)))) return record;
  form.complain("clientSeed", say("check.need.clientSeed"));
  return null;
}

function matchId(form) {
  const id = form.text("matchId", true);
  if (id.includes("/")) form.complain("matchId", say("check.link-as-id"));
  return id;
}

function rolls(form) {
  const { games, hasGames, complaint } = readDice(form.text("dice"));
  if (complaint) form.complain("dice", complaint);
  const listed = games.flatMap((pairs, index) => pairs.map((dice) => ({ game: hasGames ? index + 1 : null, dice })));
  return { rolls: listed, turnCount: form.number("turnCount", 0, MAX_ROLLS) ?? (listed.length ? null : ROLLS_BY_DEFAULT) };
}

function mines(form) {
  form.rounds = form.nonces();
  const tiles = form.number("tiles", 2, MAX_TILES) ?? (form.complaints.tiles ? MAX_TILES : 25);
  const minePositions = form.tiles(tiles);
  const mineCount = form.number("mineCount", 1, tiles - 1, !form.text("minePositions"));
  const limit = mineCount ?? tiles - 1;
  if (minePositions.length > limit) form.complain("minePositions", say("check.too-many-tiles", { limit }));
  return { nonce: form.rounds[0], tiles, mineCount, minePositions };
}

// The record with the spelling of each seed that fits best, tidied or as written.
async function likeliest(form, seeds, terms) {
  let readings = [terms];
  for (const [name, text] of Object.entries(seeds)) {
    const spellings = [...new Set([tidied(name, text)[0], text])];
    readings = readings.flatMap((reading) => spellings.map((spelling) => ({ ...reading, [name]: spelling })));
  }
  const scores = await Promise.all(readings.map(countFailures));
  const chosen = readings[scores.indexOf(Math.min(...scores))];
  for (const [name, text] of Object.entries(seeds)) if (chosen[name] !== text) form.remarkOn(name, tidied(name, text)[1]);
  return numbered(chosen);
}

async function numbered(fields) {
  const record = await readRecord(fields);
  return record.rolls ? numberedPastTies(record, await rollerFor(record)) : record;
}

async function countFailures(fields) {
  const probe = await numbered({ ...fields, rolls: fields.rolls?.slice(0, PROBE_ROLLS), turnCount: null });
  return (await verify(probe)).findings.filter(({ level }) => level === "fail").length;
}

async function outcomesFit(record) {
  return (record.rolls ?? record.minePositions)?.length && (await verify({ ...record, commitment: null })).verdict !== "failed";
}
