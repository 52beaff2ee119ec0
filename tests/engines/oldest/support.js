// The oldest supported browsers, and what MDN's compatibility data says of them.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 14, safari_ios: 14, chrome: 85, chrome_android: 85, firefox: 90 };

function has(feature, browser) {
  return [feature.__compat.support[browser]].flat().some((entry) => {
    const since = parseFloat(String(entry.version_added).replace("≤", ""));
    const until = parseFloat(entry.version_removed ?? Infinity);
    const plain = !entry.prefix && !entry.alternative_name && !entry.flags;
    return plain && since <= OLDEST[browser] && !(until <= OLDEST[browser]);
  });
}

// The browsers that lack a feature. None for one that the data does not know.
export const lacking = (feature) =>
  feature?.__compat ? Object.keys(OLDEST).filter((browser) => !has(feature, browser)) : [];

export const named = (browsers) => browsers.map((browser) => `${browser} ${OLDEST[browser]}`).join(", ");

export const entry = (group, name) => (group && Object.hasOwn(group, name) ? group[name] : undefined);
