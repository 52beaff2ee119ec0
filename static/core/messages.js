// Writes the values of a finding or a refusal into its sentence.

const GROUPED = ["count", "total", "limit"]; // amounts, written as 20,000. Other numbers name something.

// `sentences` holds, by key, a sentence or its plural forms under the names that Intl.PluralRules gives.
export function speaker(sentences, language) {
  function written(name, value) {
    if (name === "cause" && value.reason) return sayRefusal(value);
    if (Array.isArray(value)) return value.join(value.every(Number.isInteger) ? "-" : ", ");
    return GROUPED.includes(name) ? value.toLocaleString(language) : value;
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
