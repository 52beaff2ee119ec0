// What a check can find, and which verdict follows. A finding's code and `params.reason` name its sentence.

const atLevel = (level) => (code, params = {}) => ({ code, level, ...("n" in params && { n: params.n }), params });
export const fail = atLevel("fail");
export const differs = atLevel("differs");
export const incomplete = atLevel("incomplete");
export const note = atLevel("note");

// The result with further findings, and the verdict that follows.
export function withFindings(result, more) {
  const findings = [...result.findings, ...more];
  return { ...result, findings, verdict: verdictOf(findings, result.record.status) };
}

export function verdictOf(findings, status) {
  const any = (level) => findings.some((found) => found.level === level);
  if (any("fail")) return "failed";
  if (any("differs")) return "differs";
  if (status === "playing" || findings.some(({ code }) => code === "seed-in-use")) return "pending";
  return any("incomplete") ? "incomplete" : "verified";
}
