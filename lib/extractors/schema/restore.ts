import { parseJson } from "../../formats/parsing/json-text";
import { childPath } from "../../formats/predictions/answer/paths";
import { isObject, own, typeOf, type Json, type JsonObject } from "../../json/value";

export interface SentField {
  /** The name under which it was sent. */
  sent: string;
  name: string;
  undo: Undo;
  isNullable: boolean;
}

/** How one place in a service's answer is put back into the shape of the user's schema. */
export type Undo =
  | { kind: "same" }
  /** Text that stands for a value of one of these types, or of any if there are none. */
  | { kind: "text"; types: string[] }
  /** `spreads` names a field whose entries belong to the object itself. */
  | { kind: "object"; fields: SentField[]; spreads?: string }
  | { kind: "tuple" | "choice"; fields: SentField[] }
  | { kind: "wrapped"; field: SentField }
  | { kind: "list"; items: Undo }
  | { kind: "map"; values: Undo };

export interface Restored {
  output: Json;
  /** Turns a path into the service's answer into one into the output, if it has a place there. */
  pathOf(sentPath: string): string | undefined;
}

/** Only text that the value would be printed as is read, so "007" and "1.50" stay text. */
function fromText(text: string, types: string[]): Json {
  if (!/^[-\d[{tf]/.test(text)) return text;
  const parsed = parseJson(text, "The answer");
  if (parsed.broken) return text;
  const { value } = parsed;
  if (typeof value === "object") return types.length ? text : value;
  const fits =
    !types.length ||
    types.includes(typeOf(value)) ||
    (types.includes("integer") && Number.isInteger(value));
  const mayBeText = !types.length || types.includes("string");
  return fits && (String(value) === text || !mayBeText) ? value : text;
}

function isFilled(value: Json | undefined): boolean {
  if (value === undefined || value === null) return false;
  return typeof value === "object" ? Object.values(value).some(isFilled) : value !== "";
}

/** What does not have the shape that was asked for is left as it came, and is scored so. */
export function restore(answer: Json, root: Undo): Restored {
  const paths = new Map<string, string>();

  function restoreObject(
    value: JsonObject,
    undo: Undo & { kind: "object" },
    from: string,
    to: string,
  ) {
    const sentNames = new Set(undo.fields.map(({ sent }) => sent));
    const others = Object.entries(value).filter(([key]) => !sentNames.has(key));
    const members = undo.fields.flatMap((field): [string, Json][] => {
      const { sent, name, isNullable } = field;
      // Some services can say null only by leaving a field out.
      if (!Object.hasOwn(value, sent)) return isNullable ? [[name, null]] : [];
      if (name !== undo.spreads) return [[name, below(value, field, from, childPath(to, name))]];
      const entries = below(value, field, from, to);
      return isObject(entries) ? Object.entries(entries) : [];
    });
    return Object.fromEntries([...others, ...members]);
  }

  function restoreMap(entries: Json[], values: Undo, from: string, to: string): Json {
    const members = entries.flatMap((each, at): [string, Json][] => {
      if (!isObject(each) || typeof each.key !== "string") return [];
      const entry = childPath(childPath(from, at), "entry");
      return [[each.key, visit(each.entry ?? null, values, entry, childPath(to, each.key))]];
    });
    return Object.fromEntries(members);
  }

  function below(value: JsonObject, { sent, undo }: SentField, from: string, to: string): Json {
    return visit(own(value, sent) ?? null, undo, childPath(from, sent), to);
  }

  function visit(value: Json, undo: Undo, from: string, to: string): Json {
    paths.set(from, to);
    if (typeof value === "string")
      return undo.kind === "text" ? fromText(value, undo.types) : value;
    if (Array.isArray(value)) {
      if (undo.kind === "map") return restoreMap(value, undo.values, from, to);
      if (undo.kind !== "list") return value;
      return value.map((item, at) =>
        visit(item, undo.items, childPath(from, at), childPath(to, at)),
      );
    }
    if (!isObject(value)) return value;
    if (undo.kind === "object") return restoreObject(value, undo, from, to);
    if (undo.kind === "wrapped") return below(value, undo.field, from, to);
    if (undo.kind === "tuple")
      return undo.fields.map((field, at) => below(value, field, from, childPath(to, at)));
    if (undo.kind !== "choice") return value;
    const chosen = undo.fields.find(({ sent }) => isFilled(own(value, sent)));
    return chosen ? below(value, chosen, from, to) : null;
  }

  return { output: visit(answer, root, "", ""), pathOf: (path) => paths.get(path) };
}
