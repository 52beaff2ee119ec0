// Finds CSS that is too new. It passes inside @supports, after a fallback for the same property, or if only cosmetic.
import { generate, parse, walk } from "@eslint/css-tree";
import { data, entry, lacking } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
// Without these a page is plainer or tighter, and still says the same.
const COSMETIC = new RegExp(
  `^(${[
    "font-family", // a list is its own fallback
    "(row-|column-)?gap",
    "(margin|padding)-(inline|block)",
    "border-(start|end)-(start|end)-radius",
    "(scroll|overscroll)-.*",
    "break-(before|after|inside)",
    "text-(underline-offset|decoration-thickness|wrap|size-adjust)",
    "(accent-color|color-scheme|forced-color-adjust|print-color-adjust)",
    "(appearance|content-visibility|contain-intrinsic-size|cursor|field-sizing|hyphens|outline.*|resize|user-select)",
  ].join("|")})$`,
);
const UNITS = [
  [/^d(vh|vw|vi|vb|vmin|vmax)$/, "viewport_percentage_units_dynamic"],
  [/^[sl](vh|vw|vi|vb|vmin|vmax)$/, "viewport_percentage_units_small"],
  [/^cq/, "container_query_length_units"],
];

function* featuresOfDeclaration({ property, value }) {
  const known = entry(properties, property);
  if (!property.startsWith("-")) yield [property, known];
  const parts = [];
  walk(value, (part) => void parts.push(part));
  for (const { type, name, unit } of parts) {
    if (type === "Identifier") yield [`${property}: ${name}`, entry(known, name)];
    if (type === "Function") yield [`${name}()`, entry(types, name) ?? entry(types.color, name)];
    if (type === "Dimension") yield [unit, entry(types.length, UNITS.find(([units]) => units.test(unit))?.[1] ?? unit)];
  }
  if (property === "content" && value.children?.some((part) => part.value === "/" && part.type === "Operator")) {
    yield ['content: … / ""', known.alt_text];
  }
}

function* featuresOfNode(node, { rule, block }) {
  if (node.type === "Atrule") yield [`@${node.name}`, entry(atRules, node.name)];
  if (node.type === "FeatureRange") yield [generate(node), atRules.media.range_syntax];
  if (node.type === "Rule" && rule && rule !== node) yield ["nesting", selectors.nesting];
  if (node.type === "PseudoClassSelector" || node.type === "PseudoElementSelector") {
    // An unknown selector voids its whole rule, which is harmless only if all of that is cosmetic.
    if (rule?.block.children.some((inner) => !COSMETIC.test(inner.property))) {
      yield [`:${node.name}`, entry(selectors, node.name)];
      const listed = node.name === "not" && node.children.first.children.size > 1;
      if (listed) yield [":not(a, b)", selectors.not.selector_list];
    }
  }
  if (node.type === "Declaration" && block && !COSMETIC.test(node.property)) {
    const first = block.children.toArray().find((other) => other.property === node.property);
    // A value with var() is not checked when it is read, so it overrides its fallback even where it does not work.
    const tooNew = [...featuresOfDeclaration(node)].filter(([, feature]) => lacking(feature).length);
    if (first === node || generate(node.value).includes("var(")) yield* tooNew;
  }
}

export function featuresOfStyles(source) {
  const found = [];
  walk(parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    for (const [name, feature] of featuresOfNode(node, this)) found.push({ line: node.loc.start.line, name, feature });
    return undefined;
  });
  return found;
}
