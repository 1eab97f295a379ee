import { join } from "node:path";
import { withScratch } from "../formats/files";
import { writeChunks } from "../store/chunks";
import type { Benchmark } from "../store/generated/client";
import { unspool, type SpooledValue } from "../store/spool";
import { fileExtension } from "./document-file";
import type { Rewrite } from "./tasks/rewrite";
import type { DocumentInfo } from "./versions";

type Owned = Pick<Benchmark, "id" | "ownerId">;

/** An account's own benchmark shares no stored value, so that all can be counted, and deleted. */
export const keyPrefixOf = ({ id, ownerId }: Owned) => (ownerId ? `own/${id}/` : "");

export const storeSpooled = ({ id, ownerId }: Owned, path: string, values: SpooledValue[]) =>
  writeChunks(unspool(path, values), { benchmarkId: ownerId ? id : undefined });

/** Runs a task that changes a document. What it writes is stored only by calling `store`. */
export function rewriteDocument<T>(
  benchmark: Owned,
  document: Pick<DocumentInfo, "pages" | "extension" | "fileKey">,
  change: (target: Rewrite, store: (values: SpooledValue[]) => Promise<void>) => Promise<T>,
): Promise<T> {
  return withScratch((folder) => {
    const spoolPath = join(folder, "spool");
    const target = {
      pages: document.pages,
      extension: fileExtension(document),
      spoolPath,
      keyPrefix: keyPrefixOf(benchmark),
    };
    return change(target, (values) => storeSpooled(benchmark, spoolPath, values));
  });
}
