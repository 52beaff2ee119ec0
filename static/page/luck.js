// Luck is measured in the background. This asks until it is there: on the match page once its place comes into sight,
// and on /fair/luck at once. Whatever goes wrong, the page's plain link or form still leads on.
const box = document.querySelector("[data-luck]");
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

async function ask() {
  const whole = !box.dataset.luck;
  for (;;) {
    const response = await fetch(box.dataset.luck || location.href);
    const again = response.headers.get("Retry-After");
    const answer = new DOMParser().parseFromString(await response.text(), "text/html");
    const part = answer.getElementById(box.id);
    if (part) await show(part, answer.querySelector("link[data-needed]"));
    if (!again || !(whole || response.status === 202)) return;
    await pause(Number(again) || 2);
  }
}

async function show(part, sheet) {
  if (sheet) await new Promise((resolve) => document.head.append(Object.assign(sheet, { onload: resolve, onerror: resolve })));
  box.textContent = "";
  box.append(...part.childNodes);
}

function start() {
  const note = box.querySelector("[data-while]");
  if (note) note.hidden = false;
  ask().catch(() => {}).then(() => note?.remove());
}

if (box && !box.dataset.luck) {
  pause(1).then(start);
} else if (box) {
  const watch = new IntersectionObserver((seen) => {
    if (!seen.some((entry) => entry.isIntersecting)) return;
    watch.disconnect();
    start();
  });
  watch.observe(box);
}
