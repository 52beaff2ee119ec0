// Finds syntax, built-ins and DOM APIs that are too new. It knows no types, so a member is judged by its name.
// What is only tested for, with `typeof` or `?.`, passes.
import { parse } from "acorn";
import { data, entry, lacking } from "./support.js";

// The oldest browsers have the syntax of this edition but for `export * as`, and not that of the next.
const EDITION = 2021;
const { builtins, regular_expressions: patterns, statements } = data.javascript;
const ITERATORS = ["keys", "values", "entries", "matchAll"];
const INSTANCES = { window: "Window", document: "Document", navigator: "Navigator", crypto: "Crypto" };
// What a page's script commonly holds. The rest of the web's interfaces use nearly every English word.
const COMMON = /^(Node|Element|Document|HTML\w*Element|URL\w*|Abort\w+|Blob|File|Response|FormData|MediaQueryList)$/;

function membersByName(interfaces) {
  const members = new Map();
  for (const [name, feature] of interfaces.flatMap(Object.entries)) {
    members.set(name, [...(members.get(name) ?? []), feature]);
  }
  return members;
}

const language = Object.entries(builtins).filter(([name]) => name !== "Temporal").map(([, members]) => members);
const common = Object.entries(data.api).filter(([name]) => COMMON.test(name)).map(([, members]) => members);
const COMMON_MEMBERS = membersByName([...language, ...common]);
const ALL_MEMBERS = membersByName([...language, ...Object.values(data.api)]);

function* nodesOf(node, parent) {
  yield [node, parent];
  for (const child of Object.values(node).flat()) if (child?.type) yield* nodesOf(child, node);
}

const isMember = (node) => node?.type === "MemberExpression" && !node.computed;
const global = (name) => entry(builtins, name) ?? entry(data.api, name) ?? entry(data.api.Window, name);

// Names that the code gives a meaning of its own, as variables, keys and methods.
function ownNames(nodes) {
  const [variables, keys, methods] = [new Set(), new Set(), new Set()];
  for (const [node] of nodes) {
    const patternsOfNode = [node.id, node.local, node.param, ...(node.params ?? [])].filter(Boolean);
    for (const [inner] of patternsOfNode.flatMap((pattern) => [...nodesOf(pattern)])) variables.add(inner.name);
    if (node.key) keys.add(node.key.name);
    if (node.key && node.value?.params) methods.add(node.key.name);
  }
  return { variables, keys, methods };
}

function memberFeature({ object, property: { name } }, called, own) {
  if (object.type === "Identifier" && !own.variables.has(object.name)) {
    const holder = entry(data.api, entry(INSTANCES, object.name)) ?? global(object.name);
    const known = entry(holder, `${name}_static`) ?? entry(holder, name);
    if (known) return known;
    if (object.name === "window" || object.name === "globalThis") return global(name);
  }
  const made = object.callee;
  if (isMember(made) && ITERATORS.includes(made.property.name) && made.object.name !== "Object") {
    return entry(builtins.Iterator, name);
  }
  if ((called ? own.methods : own.keys).has(name)) return undefined;
  // A plain lower-case word that is only read is most likely a field of some JSON.
  if (!called && !/[A-Z]/.test(name)) return undefined;
  const safe = ALL_MEMBERS.get(name)?.some((feature) => !lacking(feature).length);
  return safe ? undefined : COMMON_MEMBERS.get(name)?.[0];
}

function featureOf(node, parent, own) {
  const tested = parent?.operator === "typeof" || (parent?.optional && parent.property !== node);
  if (isMember(node) && !tested) {
    return [`.${node.property.name}`, memberFeature(node, parent.callee === node, own)];
  }
  if (node.type === "Identifier" && !tested && !own.variables.has(node.name)) {
    const isLabel = !parent.computed && !parent.shorthand && (parent.property === node || parent.key === node);
    if (!isLabel && parent.imported !== node && parent.exported !== node) return [node.name, global(node.name)];
  }
  const text = node.regex?.pattern ?? (parent?.callee?.name === "RegExp" && node.value);
  if (/\(\?<[=!]/.test(text)) return ["lookbehind", patterns.lookbehind_assertion];
  if (node.type === "ExportAllDeclaration" && node.exported) return ["export * as", statements.export.namespace];
  return [];
}

export function* featuresOfScript(source) {
  const nodes = [...nodesOf(parse(source, { ecmaVersion: EDITION, sourceType: "module", locations: true }))];
  const own = ownNames(nodes);
  for (const [node, parent] of nodes) {
    const [name, feature] = featureOf(node, parent, own);
    yield { line: node.loc.end.line, name, feature };
  }
}
