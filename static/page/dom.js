// Builds page content. Text only ever goes in as text nodes, so nothing in a record can become markup.

export const byId = (id) => document.getElementById(id);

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

export function tileState(tile, recorded = [], computed = []) {
  if (recorded.includes(tile)) return computed.includes(tile) ? "mine" : "recorded";
  return computed.includes(tile) ? "computed" : undefined;
}
