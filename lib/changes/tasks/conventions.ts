import type { Json } from "../../json/value";
import { signsIn, withConventions, type Convention } from "../../scoring";
import { documentFormat } from "../../store/formats";
import { unpackJson } from "../../store/packing";
import type { SpoolTarget } from "../../store/spool";
import { spoolSchema } from "./schemas";

export function readSigns({ content, schema }: { content: Uint8Array[]; schema: Uint8Array[] }) {
  return signsIn({ gold: documentFormat.unpack(content).gold, schema: unpackJson<Json>(schema) });
}

interface Input extends SpoolTarget {
  stored: Uint8Array[];
  conventions: Convention[];
}

/** Nothing if the schema stays as it is. */
export function writeConventions({ stored, conventions, ...target }: Input) {
  const schema = unpackJson<Json>(stored);
  const settled = withConventions(schema, conventions);
  return settled === schema ? undefined : spoolSchema(settled, target);
}
