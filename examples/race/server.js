// The game's server. It knows who sits where, and carries messages between the browsers and the dealer.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { turnOf, winnerOf } from "./rules.js";

const { PORT, SITE_URL, DEALER_URL, DEALER_TOKEN, SECONDS_TO_ROLL = 300 } = process.env;
const FILES = { "/": "index.html", "/game.js": "game.js", "/rules.js": "rules.js" };
const races = new Map(); // by invitation, which is secret. A match id is public, so it opens no seat.
const refusal = (status, message) => Object.assign(new Error(message), { status });

// Every call is safe to repeat, so after a failure the browser's next visit simply makes it again.
async function dealer(method, race, path, body = {}) {
  const response = await fetch(`${DEALER_URL}/matches/${race.matchId}${path}`, {
    method,
    headers: { Authorization: `Bearer ${DEALER_TOKEN}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(5000),
  });
  const answer = await response.json();
  if (response.ok) return answer;
  throw refusal([400, 409].includes(response.status) ? 400 : 503, answer.error.message);
}

async function create(player, bot) {
  const players = bot ? [player, "bot"] : [player];
  const race = { matchId: randomUUID(), players, rolls: [], queue: Promise.resolve() };
  await dealer("PUT", race, "", { scheme: "dice-chain", players: [{ name: "White" }, { name: "Black", bot }] });
  const invitation = randomUUID();
  races.set(invitation, race);
  setTimeout(() => races.delete(invitation), 24 * 3600 * 1000);
  return { invitation };
}

// The seats to ask for a seed. The mover gives theirs by rolling. Only then is nothing left to decide.
function asked({ request, rolls, players, result }) {
  if (result || players.length < 2) return [];
  return request.waiting.includes(turnOf(rolls)) ? [turnOf(rolls)] : request.waiting;
}

async function end(race, status, winner) {
  race.result = { status, winner }; // decided for good, even if the dealer must be told again
  await dealer("PUT", race, "/end", race.result);
  race.ended = true;
}

// Deals the next roll if every person's seed is in. Nothing is dealt without: who gives none loses on time.
async function advance(race) {
  if (race.result) return race.ended || end(race, race.result.status, race.result.winner);
  if (race.request?.waiting.length === 0) {
    race.rolls.push(await dealer("PUT", race, `/rolls/${race.request.n}`, { game: 1, seat: turnOf(race.rolls) }));
    race.request = null;
  }
  if (winnerOf(race.rolls)) return end(race, "finished", winnerOf(race.rolls));
  race.request ??= await dealer("POST", race, "/request");
  const seats = asked(race);
  const wait = `roll ${race.rolls.length}, seats ${seats}`;
  if (race.clock?.wait !== wait) race.clock = { wait, until: Date.now() + SECONDS_TO_ROLL * 1000 };
  if (!seats.length || Date.now() <= race.clock.until) return;
  await end(race, "abandoned", seats.length === 1 ? 3 - seats[0] : undefined);
}

// Takes a browser's answer, if it has one, and tells it all that its seat may know.
async function visit(race, seat, answer) {
  try {
    if (answer && race.request && asked(race).includes(seat)) {
      race.request = await dealer("POST", race, `/seats/${seat}/share`, answer);
    }
    await advance(race);
  } catch (error) {
    if (error.status !== 400) race.clock = null; // the dealer's absence is not the player's fault
    throw error;
  }
  const { matchId, rolls, result, players } = race;
  const request = asked(race).includes(seat) ? race.request : null;
  return { site: SITE_URL, matchId, seat, rolls, request, result, alone: players.length < 2 };
}

async function call(request, player) {
  if (request.method !== "POST") throw refusal(404, "There is no such page.");
  if (!(request.headers["content-length"] < 1000)) throw refusal(413, "That is too long.");
  const body = await json(request).catch(() => Promise.reject(refusal(400, "That is not JSON.")));
  if (!player) throw refusal(403, "This game needs a cookie to keep your seat.");
  if (request.url === "/create") return create(player, body?.bot === true);
  const race = request.url === "/visit" && races.get(body?.invitation);
  if (!race) throw refusal(404, "There is no such race.");
  if (race.players.length < 2 && !race.players.includes(player)) race.players.push(player);
  const seat = race.players.indexOf(player) + 1;
  if (!seat) throw refusal(403, "Both seats are taken.");
  const visited = race.queue.then(() => visit(race, seat, body.answer)); // one visit at a time
  race.queue = visited.catch(() => {});
  return visited;
}

createServer(async (request, response) => {
  // A seat belongs to one browser, known by a random cookie. A real game has accounts here.
  const player = request.headers.cookie?.match(/(?:^|; )racer=([\w-]{36})/)?.[1];
  const send = (status, type, body) => response.writeHead(status, { "Content-Type": type }).end(body);
  const file = FILES[request.url.split("?")[0]];
  try {
    if (!file) return send(200, "application/json", JSON.stringify(await call(request, player)));
    if (!player) response.setHeader("Set-Cookie", `racer=${randomUUID()}; Max-Age=2592000; HttpOnly; SameSite=Lax`);
    send(200, file.endsWith(".js") ? "text/javascript" : "text/html", await readFile(new URL(file, import.meta.url)));
  } catch (error) {
    if (!(error.status < 500)) console.error(error.message);
    send(error.status ?? 503, "text/plain", error.status < 500 ? error.message : "The dealer is away.");
  }
}).listen(PORT, "127.0.0.1");
