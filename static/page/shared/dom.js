// Builds page content. Text only ever goes in as text nodes, so nothing in a record can become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value) made.setAttribute(name, value);
  return fill(made, ...children);
}

// Gives `parent` these children and no others. Lists are flattened, and what is false or absent is left out.
export function fill(parent, ...children) {
  parent.textContent = "";
  parent.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return parent;
}

export const drawDice = (dice) => (dice ?? []).flatMap((die, index) => [index > 0 && " ", element("i", { class: `d${die}` }, die)]);
export const drawPair = (dice) => element("span", { class: "dice" }, drawDice(dice));

// A term of a <dl>, and its value as code.
export const definition = (term, value) => [element("dt", {}, term), element("dd", {}, element("code", {}, value))];

// Control characters are shown as their pictures, as the server shows them.
export function visible(text) {
  const picture = (code) => (code < 32 ? 0x2400 + code : code === 127 ? 0x2421 : code);
  return Array.from(String(text), (letter) => String.fromCodePoint(picture(letter.codePointAt(0)))).join("");
}

export function goTo(place) {
  if (!place) return;
  if (place.tabIndex < 0) place.tabIndex = -1;
  place.focus({ preventScroll: true });
  place.scrollIntoView();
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

export function tileState(tile, recorded = [], computed = []) {
  if (recorded.includes(tile)) return computed.includes(tile) ? "mine" : "recorded";
  return computed.includes(tile) ? "computed" : undefined;
}
