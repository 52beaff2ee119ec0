// The game's client. All that fairness needs is the lines that name `fair`.
import { pipsOf, turnOf } from "./rules.js";

const byId = (id) => document.getElementById(id);
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const stop = (message) => Object.assign(new Error(message), { code: "stop" });
const rolls = []; // those that have checked out
let fair, pressed;

function say(text) {
  if (byId("status").textContent !== text) byId("status").textContent = text; // or a screen reader would repeat it
}

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(9000) });
  if (response.ok) return response.json();
  throw response.status < 500 ? stop(await response.text()) : new Error("The game is away.");
}

async function show(roll, seat) {
  const { status } = await fair.rolled(roll); // before the dice are shown
  if (status === "wrong") throw stop("✗ A roll failed the check. Send the link to support.");
  if (status === "not-mine") byId("fairness").textContent = "Some rolls were made without this browser's seeds.";
  rolls.push(roll);
  pressed = false;
  const who = roll.seat ? (roll.seat === seat ? "You" : "Opponent") : "Tie";
  byId("rolls").prepend(Object.assign(document.createElement("li"), { textContent: `${who}: ${roll.dice.join("-")}` }));
  [byId("mine").value, byId("theirs").value] = [pipsOf(rolls, seat), pipsOf(rolls, 3 - seat)];
}

async function finish({ status, winner }, seat) {
  const { verdict, ownSeed } = await fair.check();
  const how = status === "abandoned" ? " on time" : "";
  say(winner ? `You ${winner === seat ? "won" : "lost"}${how}.` : "Nobody rolled in time.");
  if (verdict !== "verified") byId("fairness").textContent = `The check of these dice says: ${verdict}.`;
  else if (ownSeed) byId("fairness").textContent = "✓ This browser took part in every roll, and checked it.";
}

// One look at the race. Each starts from the server's whole state, so a reload or a cut connection loses nothing.
async function step(invitation) {
  const { site, matchId, seat, request, result, alone, ...race } = await post("/visit", { invitation });
  fair ??= await (await import(`${site}/fair/static/client.js`)).join(matchId, { seat });
  for (const roll of race.rolls.slice(rolls.length)) await show(roll, seat);
  // The seed for the player's own roll leaves only when they roll, whatever the server asks.
  const mustPress = Boolean(request) && turnOf(rolls) !== 3 - seat && !pressed;
  byId("roll").disabled = !mustPress;
  if (result) return finish(result, seat).then(() => "over");
  say(alone ? "Send this page's address to your opponent." : mustPress ? "Your roll." : "Waiting…");
  if (request && !mustPress) await post("/visit", { invitation, answer: await fair.share(request) });
  else await sleep(300);
}

async function play(invitation) {
  for (let state; state !== "over"; ) {
    state = await step(invitation).catch(async (error) => {
      const fatal = ["stop", "refused", "unreadable"].includes(error.code);
      say(fatal ? error.message : "Reconnecting…");
      return fatal ? "over" : sleep(1000);
    });
    if (fair) byId("link").href = fair.link;
  }
  byId("roll").hidden = true;
}

function start({ target }) {
  post("/create", { bot: target.id === "bot" })
    .then(({ invitation }) => location.assign(`/?race=${invitation}`))
    .catch((error) => say(error.message));
}

for (const id of ["bot", "friend"]) byId(id).addEventListener("click", start);
byId("roll").addEventListener("click", () => (pressed = byId("roll").disabled = true));
const invitation = new URLSearchParams(location.search).get("race");
byId(invitation ? "race" : "start").hidden = false;
if (invitation) play(invitation);
