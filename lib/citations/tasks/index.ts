import { writeSidecar } from "../../formats/benchmark/sidecars";
import { documentFormat } from "../../store/formats";

/** The archive has no PDFs to count, so each sidecar states the pages that the site counted. */
export function exportCitedGold(items: { content: Uint8Array[]; pages: number | null }[]) {
  return items.map(({ content, pages }): Uint8Array => {
    const document = documentFormat.unpack(content);
    return Buffer.from(writeSidecar({ ...document, pages: pages ?? undefined }));
  });
}
