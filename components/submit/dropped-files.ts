import { lastStep } from "@/lib/formats/disk/paths";

export interface Picked {
  /** With its folders, which tell documents of one name apart. */
  name: string;
  file: File;
}

export const pickedFrom = (files: FileList | null): Picked[] =>
  [...(files ?? [])].map((file) => ({ file, name: file.webkitRelativePath || file.name }));

const fileOf = (entry: FileSystemFileEntry) =>
  new Promise<File>((resolve, reject) => entry.file(resolve, reject));

const nextBatch = (reader: FileSystemDirectoryReader) =>
  new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));

async function filesIn(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile)
    return [{ name: entry.fullPath.slice(1), file: await fileOf(entry as FileSystemFileEntry) }];

  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const picked: Picked[] = [];
  // A folder's entries come in batches, until an empty one.
  for (let batch = await nextBatch(reader); batch.length; batch = await nextBatch(reader))
    for (const child of batch) picked.push(...(await filesIn(child)));
  return picked;
}

export async function droppedFrom({ items, files }: DataTransfer): Promise<Picked[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length ? (await Promise.all(entries.map(filesIn))).flat() : pickedFrom(files);
}

const topFolder = ({ name }: Picked) => name.slice(0, name.indexOf("/") + 1);

/**
 * A file replaces the one of its name, and a folder the whole folder of its name, since files in it
 * may have been renamed or removed. A single file comes without its folders, so it also replaces
 * the only file of its name inside a chosen folder, and takes that one's place.
 */
export function withAdded(earlier: Picked[], added: Picked[]): Picked[] {
  const folders = new Set(added.map(topFolder));
  const chosen = earlier.filter((picked) => !topFolder(picked) || !folders.has(topFolder(picked)));
  const files = new Map(chosen.map((picked) => [picked.name, picked]));
  const onlyPlaces = new Map<string, string | undefined>();
  for (const { name } of chosen)
    onlyPlaces.set(lastStep(name), onlyPlaces.has(lastStep(name)) ? undefined : name);
  for (const picked of added) {
    const name = onlyPlaces.get(picked.name) ?? picked.name;
    files.set(name, { ...picked, name });
  }
  return [...files.values()];
}
