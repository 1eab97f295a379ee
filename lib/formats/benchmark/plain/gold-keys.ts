// Which document a piece of ground truth is about.
import { lastStep, loose } from "../../disk/paths";
import { describeAffixes, fitByAffixes } from "../../entries/affixes";
import { withoutZeros } from "../../entries/names";
import { extensionOf, isKnownExtension, withoutExtension } from "../../disk/file-kinds";
import { groupBy } from "../../../group-by";
import { withoutRoleFolders, type Part } from "./parts";
import type { Gold } from "./types";

/** A table names a document by its id, its file's name or its path. */
export function keyMaker(parts: Part[]): (folder: string, name: string) => string {
  const stems = new Set(parts.map(({ key }) => lastStep(key)));
  const fileNames = new Set(parts.map(({ file }) => loose(lastStep(file.name))));
  const byNumber = groupBy([...stems], withoutZeros);
  return (folder, name) => {
    const steps = name.trim().normalize("NFC").split(/[/\\]/);
    const base = steps.pop()!;
    const isFileName = fileNames.has(loose(base)) || isKnownExtension(extensionOf(base));
    const stem = isFileName && !stems.has(base) ? withoutExtension(base) : base;
    // A spreadsheet turns 0017 into 17.
    const [padded, another] = byNumber.get(stem) ?? [];
    const folders = withoutRoleFolders([folder, ...steps]).filter((step) => !/^\.*$/.test(step));
    return [...folders, padded && !another ? padded : stem].join("/");
  };
}

/** `d1_gt.json` is about `d1.pdf`, if no ground truth fits a document as it is named. */
export function withoutAffixes(
  golds: Gold[],
  documents: Part[],
): { golds: Gold[]; dropped?: string } {
  const stems = documents.map(({ key }) => lastStep(key));
  const known = new Set(stems.map(loose));
  const names = golds.map(({ key }) => lastStep(key));
  const isAnyKnown = names.some((name) => known.has(loose(name)));
  const fit = isAnyKnown || !stems.length ? undefined : fitByAffixes(names, [...new Set(stems)]);
  if (!fit) return { golds };
  const renamed = golds.map((gold, at) => {
    const stem = fit.ids.get(names[at]!);
    return stem ? { ...gold, key: gold.key.replace(/[^/]*$/, () => stem) } : gold;
  });
  return { golds: renamed, dropped: describeAffixes(fit.dropped) };
}
