// Writes the values of a finding or a refusal into its sentence.

const GROUPED = ["count", "total", "limit"]; // amounts, written as 20,000. Other numbers name something.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc]/;
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;

// `sentences` holds, by key, a sentence or its plural forms under the names that Intl.PluralRules gives.
export function createTranslator(sentences, language, direction) {
  function written(name, value) {
    if (name === "cause" && value.reason) return sayRefusal(value);
    if (typeof value === "number") return value.toLocaleString(language, { useGrouping: GROUPED.includes(name) });
    const text = Array.isArray(value) ? value.join(value.every(Number.isInteger) ? "-" : ", ") : String(value);
    // Isolated, dice keep their order and a name cannot reorder the sentence.
    return direction === "rtl" || RIGHT_TO_LEFT.test(text) ? `\u2068${text.replace(DIRECTION_CONTROLS, "")}\u2069` : text;
  }
  function say(key, params = {}) {
    const forms = sentences[key];
    const form = forms.other ? (forms[new Intl.PluralRules(language).select(params.count)] ?? forms.other) : forms;
    return form.replace(/\{(\w+)\}/g, (_, name) => written(name, params[name]));
  }
  const sayRefusal = (params) => say(["refusals", params.reason].join("."), params);
  const sayFinding = ({ code, params }) => say(["findings", code, params.reason].filter(Boolean).join("."), params);
  return { say, sayRefusal, sayFinding };
}
