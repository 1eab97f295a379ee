import type { Picked } from "@/components/submit/dropped-files";
import { loose } from "@/lib/formats/disk/paths";
import { addTo } from "@/lib/group-by";

/** With more loose files than this, each is a document's answer and not a system's. */
const MAX_LOOSE_SYSTEMS = 8;

const WHOLE_RUN = /\.(jsonl|ndjson|zip|tar|t?gz|xlsx)$/i;

export interface SystemFiles {
  name: string;
  files: Picked[];
}

const stemOf = (name: string) => loose(name.split(".")[0]!);
export const isLitter = ({ name }: Picked) =>
  /(^|\/)(\.|__MACOSX\/|Thumbs\.db$|desktop\.ini$)/i.test(name);

/**
 * Sorts dropped files into systems: each folder or file at the first level that has several, unless
 * those are named after documents. `documents` holds the benchmark's ids.
 */
export function groupBySystem(dropped: Picked[], documents: string[]): SystemFiles[] {
  const files = dropped.filter((file) => !isLitter(file));
  if (!files.length) return [];
  const documentNames = new Set(documents.flatMap((id) => id.split("/")).map(stemOf));
  for (let depth = 0, folder = ""; ; depth++) {
    const groups = new Map<string, Picked[]>();
    for (const file of files) {
      const step = file.name.split("/")[depth]!;
      addTo(groups, step, file);
    }
    const steps = [...groups.keys()];
    const isFile = (step: string) => groups.get(step)![0]!.name.split("/").length === depth + 1;
    const areAnswers =
      steps.some((step) => documentNames.has(stemOf(step))) ||
      steps.filter(isFile).length > MAX_LOOSE_SYSTEMS;
    if (areAnswers || (folder && steps.length === 1 && isFile(steps[0]!)))
      return [{ name: folder, files }];
    if (steps.length > 1 || isFile(steps[0]!)) {
      // Beside the systems' folders, a plain file is a summary or a note.
      const isSystem = (step: string) =>
        !isFile(step) || steps.every(isFile) || WHOLE_RUN.test(step);
      return steps
        .filter(isSystem)
        .sort()
        .map((step) => ({
          name: isFile(step)
            ? step.replace(/(\.(jsonl?|ndjson|zip|tar|t?gz|[ct]sv|xlsx))+$/i, "")
            : step,
          files: groups.get(step)!,
        }));
    }
    folder = steps[0]!;
  }
}
