// The game's client. All that fairness needs is the lines that name `fair`.
import { join } from "/fair/static/client.js";

const SAID = {
  verified: "✓ This browser checked every roll.",
  failed: "✗ These dice failed the check. Send the link to support.",
  differs: "✗ The record is not what this browser saw. Send the link to support.",
};
const byId = (id) => document.getElementById(id);

async function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`The game answered ${response.status}.`);
  return response.json();
}

async function play() {
  const matchId = location.hash.slice(1) || (await post("/matches")).matchId;
  history.replaceState(null, "", `#${matchId}`);

  const fair = await join(matchId, { seat: 1 });
  let state = await post(`/matches/${matchId}/seat`, { seed: fair.seed });
  if (!state.seedTaken) fair.withdrawSeed();

  for (;;) {
    for (const { dice, seat } of state.rolls.slice(byId("rolls").children.length)) {
      fair.saw(dice, seat);
      const item = byId("rolls").appendChild(document.createElement("li"));
      item.textContent = `${["Tie", "You", "House"][seat ?? 0]}: ${dice.join("-")}`;
    }
    document.querySelectorAll("progress").forEach((bar, index) => (bar.value = state.pips[index]));
    byId("link").href = fair.link;
    if (state.ended) break;
    byId("roll").disabled = false;
    await new Promise((resolve) => byId("roll").addEventListener("click", resolve, { once: true }));
    byId("roll").disabled = true;
    state = await post(`/matches/${matchId}/roll`);
  }

  const { verdict } = await fair.check();
  byId("link").href = fair.link;
  byId("fairness").textContent = SAID[verdict] ?? "These dice could not be fully checked.";
}

play().catch((error) => (byId("fairness").textContent = error.message));
