import { digestOf } from "../../digest";
import { writeSidecar } from "../../formats/benchmark/sidecars";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import type { RulebookName } from "../../scoring";
import type { Spool } from "../../store/spool";
import { describeDocument } from "./describe-document";

export interface Rewrite {
  pages: number | null;
  extension: string | null;
  spoolPath: string;
  keyPrefix?: string;
}

/** The digest of a document that was changed here, which is that of its sidecar when exported. */
export const digestOfChanged = (document: BenchmarkDocument) => digestOf([writeSidecar(document)]);

/** A changed document's row. Its values go to the spool. */
export function rewrite(
  document: BenchmarkDocument,
  rulebook: RulebookName,
  { pages, extension }: Rewrite,
  spool: Spool,
) {
  return {
    digest: digestOfChanged(document),
    ...describeDocument(document, { rulebook, pages, extension: extension ?? undefined }, spool),
  };
}
