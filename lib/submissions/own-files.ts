import { findSubmission, notFound } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { zipOf, type ZipEntry } from "../formats/exports/zip";
import { db } from "../store/client";
import type { Upload } from "../store/generated/client";
import { keptFiles } from "../store/kept-files";

/** A zip takes neither an absolute path nor one name twice. */
function entryNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name, index) => {
    const relative = name.replace(/^([a-z]:|\/)+|\/+$/gi, "") || "file";
    const free = taken.has(relative) ? `${index + 1}/${relative}` : relative;
    taken.add(free);
    return free;
  });
}

export function uploadEntries(upload: Upload): ZipEntry[] {
  const files = keptFiles(upload);
  const names = entryNames(files.map(({ name }) => name));
  return files.map(({ read }, at) => [names[at]!, read]);
}

/** The files that a submission was made from, as a zip, for its owner. */
export async function downloadOwnFiles(
  viewer: Viewer,
  id: string,
): Promise<AsyncIterable<Uint8Array>> {
  const { uploadId } = await findSubmission(viewer, id, "delete");
  const entries = uploadEntries(await db().upload.findUniqueOrThrow({ where: { id: uploadId } }));
  if (!entries.length) throw notFound("file");
  await limitRate("downloads", viewer);
  return zipOf(entries);
}
