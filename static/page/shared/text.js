// Turns typed text into the characters that a reader expects, as fairpage/text.py does.

// Without the zero-width spaces, soft hyphens and marks of direction that come along when text is copied.
export const withoutInvisible = (text) => text.replace(/\p{Cf}/gu, "");

// With the digits of any script as 0 to 9, full-width forms as ordinary ones, and nothing invisible.
export const normalized = (text) => withoutInvisible(text).replace(/\P{ASCII}/gu, ordinary);

function ordinary(letter) {
  const form = /\p{Nd}/u.test(letter) ? String(valueOf(letter)) : letter.normalize("NFKC");
  return [...form].length === 1 ? form : letter;
}

// Unicode keeps each script's digits in a row from 0 to 9, and some rows follow one another.
function valueOf(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
  return before % 10;
}
