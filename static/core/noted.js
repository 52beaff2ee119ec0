// Reads a chain that a copy or a receipt has noted: an object, or a link's SEAT.FROM.TO.COMMITMENT[.own].
import { commitment, compact, fieldsOf, whole } from "./fields.js";

const LINKED = /^(?<seat>[^.]*)\.(?<from>[^.]*)\.(?<to>[^.]*)\.(?<commitment>[^.]*)(?<own>\.own)?$/;

export function notedChain(value) {
  const linked = typeof value === "string" && LINKED.exec(value)?.groups;
  const { need, isTrue } = fieldsOf(linked ? { ...linked, own: Boolean(linked.own) } : value);
  const [seat, from] = [need("seat", whole(1, 2)), need("from", whole(1))];
  return compact({ seat, from, to: need("to", whole(from)), commitment: need("commitment", commitment), own: isTrue("own") });
}
