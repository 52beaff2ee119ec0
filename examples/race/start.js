// Starts the dealer, the site and the game, with new secrets and an empty database. When one stops, all do.
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const { GAME_PORT = "8002", SITE_PORT = "8001", DEALER_PORT = "8003" } = process.env;
const [game, site, dealer] = [GAME_PORT, SITE_PORT, DEALER_PORT].map((port) => `http://127.0.0.1:${port}`);
const [fairpage = "fairpage", ...options] = process.argv.slice(2);
const [gameToken, siteToken] = [randomBytes(32).toString("hex"), randomBytes(32).toString("hex")];
const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("FAIRPAGE_")));
const keys = execFileSync(fairpage, [...options, "keygen", "race.example"], { encoding: "utf8", stdio: "pipe" });
const folder = mkdtempSync(join(tmpdir(), "race-"));
const parts = [];
const stopping = () => process.exitCode !== undefined;

function stop(status) {
  if (stopping()) return;
  process.exitCode = status;
  for (const part of parts) part.kill("SIGINT");
}

function start(command, commandOptions, settings) {
  // Detached, so that Ctrl-C reaches each part once, from here. A second signal can hang a gunicorn worker.
  const part = spawn(command, commandOptions, { env: { ...inherited, ...settings }, stdio: "inherit", detached: true });
  parts.push(part.on("exit", () => stop(1)));
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop(0));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

start(fairpage, [...options, "dealer", "--port", DEALER_PORT], {
  FAIRPAGE_DEALER_TOKEN: gameToken,
  FAIRPAGE_BACKEND_TOKEN: siteToken,
  FAIRPAGE_DEALER_DATABASE_URL: `sqlite:///${folder}/dealer.sqlite`,
});
start(fairpage, [...options, "serve", "--port", SITE_PORT], {
  FAIRPAGE_DEALER_URL: dealer,
  FAIRPAGE_BACKEND_TOKEN: siteToken, // it can read records, and cannot deal
  FAIRPAGE_DATABASE_URL: `sqlite:///${folder}/ledger.sqlite`,
  FAIRPAGE_SCHEMES: "dice-chain",
  FAIRPAGE_SITE_NAME: "Dice race",
  FAIRPAGE_EMBED_ORIGINS: game,
  FAIRPAGE_SIGNING_KEY: keys.match(/FAIRPAGE_SIGNING_KEY=(\S+)/)[1],
});
start(process.execPath, [fileURLToPath(new URL("server.js", import.meta.url))], {
  PORT: GAME_PORT,
  SITE_URL: site,
  DEALER_URL: dealer,
  DEALER_TOKEN: gameToken,
});

const answers = (address) => fetch(address).then(({ ok }) => ok, () => false);
for (const address of [`${dealer}/health`, `${site}/fair/health`, game]) {
  while (!(await answers(address)) && !stopping()) await sleep(100);
}
if (!stopping()) console.log(`\nPlay at ${game}/ and stop with Ctrl-C.`);
