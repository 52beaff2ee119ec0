// What keeps a check from being made. A refusal names the field only: its value might be a seed that is still secret.

export class InvalidRecord extends Error {
  // `params` holds the `reason`, which names a sentence, and that sentence's values.
  constructor(params) {
    super(params.reason);
    this.name = "InvalidRecord";
    this.params = params;
    this.field = fieldIn(params) ?? (params.reason === "in-own-copy" ? "own" : "record");
  }
}

const fieldIn = ({ cause, field }) => (cause && fieldIn(cause)) ?? field;

export function refuse(reason, field, params) {
  throw new InvalidRecord({ reason, ...(field && { field }), ...params });
}

export const refuseCopy = (cause) => refuse("in-own-copy", null, { cause });

// Runs `read`, and has `place` say where a refusal of it happened.
export function within(read, place) {
  try {
    return read();
  } catch (error) {
    if (error instanceof InvalidRecord) place(error.params);
    throw error;
  }
}
