import { isObject, stringifyJson, type Json } from "../../json/value";
import {
  branchesOfType,
  propertiesOf,
  rootBranches,
  type Answer,
  type Citation,
} from "../../scoring";
import { parseJson } from "../json-text";
import { checkShape } from "../limits";
import type { RepeatedKey } from "../repeated-keys";
import { toStorable } from "../text";
import type { Failure, RawPrediction } from "./types";

const MAX_ERROR_LENGTH = 500;

/**
 * A list stands for its only object if that has the schema's top-level keys, else for the rows of
 * the schema's only top-level list.
 */
function unwrapList(list: Json[], citations: Citation[], schema: Json): Answer {
  const branches = rootBranches(schema);
  const properties = propertiesOf(branches);
  const renamed = (rename: (path: string) => string) =>
    citations.map((each) => ({ ...each, field_path: rename(each.field_path) }));
  if (branchesOfType(branches, "array").length) return { output: list, citations };

  const lists = [...properties].filter(([, each]) => branchesOfType(each, "array").length);
  const rowKeys = propertiesOf(
    lists.length === 1 ? lists[0]![1].flatMap((branch) => branch.items()) : [],
  );
  const [only] = list;
  if (list.length === 1 && isObject(only)) {
    const known = (keys: Map<string, unknown>) =>
      Object.keys(only).filter((key) => keys.has(key)).length;
    const hasList = lists.some(([key]) => Object.hasOwn(only, key));
    if (known(properties) + Number(hasList) > known(rowKeys))
      return { output: only, citations: renamed((path) => path.replace(/^\[0]\./, "")) };
  }
  if (lists.length !== 1) return { output: list, citations };
  const [key] = lists[0]!;
  return {
    output: { [key]: list },
    citations: renamed((path) => (path.startsWith("[") ? key + path : path)),
  };
}

/** Turns what a file says of a document into an answer or a failure. */
export function readOutput(
  raw: RawPrediction,
  citations: Citation[],
  schemaOf: () => Json,
  onRepeatedKey?: (repeat: RepeatedKey) => void,
): { answer: Answer } | { failure: Failure } {
  const what = raw.line ? `${raw.file}, line ${raw.line},` : raw.file;
  const at = raw.line ? `Line ${raw.line}: ` : "";
  if (raw.broken)
    return {
      failure: {
        status: "unparseable",
        cause: raw.broken.cause,
        message: `Line ${raw.broken.line}: ${raw.broken.detail}.`,
      },
    };
  if (raw.error) {
    checkShape(raw.error, what);
    const error = (typeof raw.error === "string" ? raw.error : stringifyJson(raw.error)).slice(
      0,
      MAX_ERROR_LENGTH,
    );
    return {
      failure: {
        status: "failed",
        cause: "provider error",
        message: `${at}the run reported an error: ${toStorable(error)}`,
      },
    };
  }
  const parsed = parseOutput(raw.output, what, onRepeatedKey);
  if (parsed.broken) {
    const { cause, line, detail } = parsed.broken;
    return {
      failure: {
        status: "unparseable",
        cause,
        message: `${at}the output does not parse at its line ${line}: ${detail}.`,
      },
    };
  }
  checkShape(parsed.value, what);
  return {
    answer: Array.isArray(parsed.value)
      ? unwrapList(parsed.value, citations, schemaOf())
      : { output: parsed.value, citations },
  };
}

/** An output may be the model's raw text. Null is an empty answer. */
function parseOutput(
  output: Json | undefined,
  what: string,
  onRepeatedKey?: (repeat: RepeatedKey) => void,
) {
  return typeof output === "object" && output !== null
    ? { value: output, broken: undefined }
    : parseJson(String(output ?? ""), what, onRepeatedKey);
}
