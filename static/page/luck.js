// Luck is measured in the background. This asks until it is there: on the match page once its place comes into sight,
// and on /fair/luck at once. Whatever goes wrong, the page's plain link or form still leads on.
const RETRY_AFTER_ERROR = 3; // seconds
const MIB = 2 ** 20;
const box = document.querySelector("[data-luck]");
const isWholePage = !box?.dataset.luck;
const matchId = document.getElementById("verdict")?.dataset.match;
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
const copyInAddress = () => (location.hash.includes("=") ? location.hash : "");

// Reads or writes a note that lasts as long as the tab.
function sessionItem(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(`fairpage:luck:${key}`, value);
    return sessionStorage.getItem(`fairpage:luck:${key}`);
  } catch {
    return null; // storage is blocked
  }
}

// The server never sees an own copy, so its links to a match lack it.
function carryCopies() {
  for (const link of document.querySelectorAll("#luck a[data-match]")) {
    const copy = matchId ? copyInAddress() : sessionItem(`copy:${link.dataset.match}`);
    if (!copy) continue;
    link.dataset.anchor ??= link.hash.slice(1);
    link.hash = copy;
  }
}

// Shows the answer, and gives the seconds until the next question, or 0 if there is none to ask.
async function ask() {
  const response = await fetch(box.dataset.luck || location.href);
  const again = response.headers.get("Retry-After");
  const answer = new DOMParser().parseFromString(await response.text(), "text/html");
  const part = answer.getElementById(box.id);
  if (part) await show(part, answer.querySelector("link[data-needed]"));
  else if (isWholePage) return RETRY_AFTER_ERROR; // a proxy's own page
  return again && (isWholePage || response.status === 202) ? Number(again) || 2 : 0;
}

// Says which file is too large before any is sent.
function checkSizes({ target: input }) {
  if (!input.dataset.tooLarge) return;
  let total = 0;
  const tooLarge = ({ name, size }) =>
    (total += size) > input.dataset.limit * MIB || (size > input.dataset.each * MIB && !/\.zip$/i.test(name));
  const file = [...input.files].find(tooLarge);
  input.setCustomValidity(file ? input.dataset.tooLarge.replace("%s", () => file.name) : "");
  input.reportValidity();
}

async function show(part, sheet) {
  if (sheet) await new Promise((resolve) => document.head.append(Object.assign(sheet, { onload: resolve, onerror: resolve })));
  box.textContent = "";
  box.append(...part.childNodes);
  box.dispatchEvent(new Event("filled", { bubbles: true }));
  carryCopies();
}

async function start() {
  const note = box.querySelector("[data-while]");
  if (note) note.hidden = false;
  for (;;) {
    const seconds = await ask().catch(() => (isWholePage ? RETRY_AFTER_ERROR : 0));
    if (!seconds) break;
    await pause(seconds);
  }
  note?.remove();
}

function startInSight() {
  const watch = new IntersectionObserver((seen) => {
    if (!seen.some((entry) => entry.isIntersecting)) return;
    watch.disconnect();
    start();
  });
  watch.observe(box);
}

// The browser looks for the old place before the part is there, and misses it.
async function returnTo(top) {
  let moved = false;
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => (moved = true), { passive: true });
  await start();
  if (!moved) scrollBy({ top: box.getBoundingClientRect().top - top, behavior: "instant" });
}

if (matchId) {
  const returned = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  const top = parseFloat(sessionItem(`place:${location.href}`));
  if (box && returned && top < innerHeight) returnTo(top);
  else if (box) startInSight();
  addEventListener("pagehide", () => {
    sessionItem(`copy:${matchId}`, copyInAddress());
    // Further down, a part that was never measured would push the place away.
    const place = box?.getBoundingClientRect();
    sessionItem(`place:${location.href}`, place?.bottom > 0 || box?.querySelector("[data-while]") === null ? place.top : "");
  });
} else {
  carryCopies();
  document.addEventListener("change", checkSizes);
  if (box) pause(1).then(start);
}
