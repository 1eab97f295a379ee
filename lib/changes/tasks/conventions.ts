import { spoolByContent } from "../../benchmarks/tasks/describe-document";
import type { Json } from "../../json/value";
import { signsIn, withConventions, type Convention } from "../../scoring";
import { documentFormat } from "../../store/formats";
import { jsonBytes, unpackJson } from "../../store/packing";
import { Spool } from "../../store/spool";

export function readSigns({ content, schema }: { content: Uint8Array[]; schema: Uint8Array[] }) {
  return signsIn({ gold: documentFormat.unpack(content).gold, schema: unpackJson<Json>(schema) });
}

interface Input {
  stored: Uint8Array[];
  conventions: Convention[];
  spoolPath: string;
  keyPrefix: string;
}

/** Nothing if the schema stays as it is. */
export function writeConventions({ stored, conventions, spoolPath, keyPrefix }: Input) {
  const schema = unpackJson<Json>(stored);
  const settled = withConventions(schema, conventions);
  if (settled === schema) return undefined;
  const spool = new Spool(spoolPath, keyPrefix);
  return { key: spoolByContent(spool, jsonBytes(settled)), values: spool.list() };
}
