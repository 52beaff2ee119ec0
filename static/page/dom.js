// Builds page content. Text only ever goes in as text nodes, so nothing in a record can become markup.

export const byId = (id) => document.getElementById(id);

// The sentences are in the page, from templates/words.html.
export const words = JSON.parse(byId("words")?.textContent ?? "{}");
export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value) made.setAttribute(name, value);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

// Control characters are shown as their pictures, as the server shows them.
export function visible(text) {
  const picture = (code) => (code < 32 ? 0x2400 + code : code === 127 ? 0x2421 : code);
  return Array.from(String(text), (letter) => String.fromCodePoint(picture(letter.codePointAt(0)))).join("");
}

export function enableCopying(within = document) {
  for (const button of within.querySelectorAll("[data-copy]")) {
    const source = byId(button.dataset.copy) ?? button.previousElementSibling;
    const label = button.textContent;
    button.hidden = false;
    button.addEventListener("click", async () => {
      if (source.select) source.select();
      else getSelection().selectAllChildren(source);
      try {
        await navigator.clipboard.writeText(source.value ?? source.textContent);
      } catch {
        // Plain HTTP and some webviews have no clipboard object.
        if (!document.execCommand("copy")) return;
      }
      button.textContent = button.dataset.done;
      setTimeout(() => (button.textContent = label), 2000);
    });
  }
}

const MOST_LISTED = 5;

export function listItems(messages) {
  const more = messages.length - MOST_LISTED;
  const shown = [...messages.slice(0, MOST_LISTED), ...(more > 0 ? [fill(words.andMore, { count: more })] : [])];
  return shown.map((message) => element("li", {}, message));
}

export const problemsIn = (findings) =>
  ["fail", "differs", "incomplete"].flatMap((level) => findings.filter((found) => found.level === level));

// The headline and the reason for a result, by the same rule as templates/match/verdict.html.
export function sentencesFor({ verdict, findings, record }) {
  const kind = verdict === "verified" && record.minePositions ? "verified-mines" : verdict;
  const [lead] = verdict === "pending" ? [] : problemsIn(findings);
  const count = (record.mineCount ?? record.rolls?.length ?? 0).toLocaleString("en");
  return [fill(words.headlines[lead?.code] ?? words.headlines[kind], lead), fill(words.reasons[kind], { count })];
}

export function tileState(tile, recorded = [], computed = []) {
  if (recorded.includes(tile)) return computed.includes(tile) ? "mine" : "recorded";
  return computed.includes(tile) ? "computed" : undefined;
}
