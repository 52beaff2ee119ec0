// Reads `{name: source}` as JSON, and prints for each what the oldest supported browsers lack.
import { json } from "node:stream/consumers";
import { featuresOfScript } from "./scripts.js";
import { featuresOfStyles } from "./styles.js";
import { lacking, named } from "./support.js";

function complaints(file, source) {
  try {
    return [...(file.endsWith(".css") ? featuresOfStyles : featuresOfScript)(source)]
      .filter(({ feature }) => lacking(feature).length)
      .map(({ line, name, feature }) => `${file}:${line}: ${name} is not in ${named(lacking(feature))}`);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return [`${file}: the syntax is wrong or too new: ${error.message}`];
  }
}

const sources = Object.entries(await json(process.stdin));
console.log(JSON.stringify(Object.fromEntries(sources.map(([file, source]) => [file, complaints(file, source)]))));
