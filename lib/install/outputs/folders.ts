// Published outputs come as a folder for each system, directly or under `results/`.
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../../errors";
import { isLitter } from "../../formats/disk/files";
import { addTo } from "../../group-by";
import type { ListedFile, Listing } from "../../sources/source";

export const RESULTS = "results";
export const SUMMARY = "summary.json";

/** Providers' raw replies, agents' logs and a harness's copy of the documents. */
const NOT_OUTPUTS = /^(raw|traces|tasks)$/;

const noSystems = (source: string) =>
  new UserError(
    "bad_input",
    `${source} has no folder for any system, directly or under ${RESULTS}/. To score one system's files, submit them.`,
  );

export type RemoteSystem = {
  folder: string;
  /** What its files' names start with. */
  prefix: string;
  listing: Listing;
};

export type RemoteOutputs = {
  systems: RemoteSystem[];
  /** The file beside the folders that may name the systems, if there is one. */
  summary: Listing;
  /** How many folders are left out, because the board's table does not say what they are. */
  unlisted?: number;
};

export function remoteSystems(listing: Listing, under = RESULTS): RemoteOutputs {
  const isNested = listing.files.some(
    ({ name }) => name.startsWith(`${under}/`) && name.includes("/", under.length + 1),
  );
  const root = isNested ? `${under}/` : "";
  const folders = new Map<string, ListedFile[]>();
  for (const file of listing.files.filter(({ name }) => name.startsWith(root))) {
    const [folder = "", ...inside] = file.name.slice(root.length).split("/");
    if (!inside.length || NOT_OUTPUTS.test(folder) || isLog(inside.join("/"))) continue;
    addTo(folders, folder, file);
  }
  if (!folders.size) throw noSystems(listing.source);
  return {
    systems: [...folders].map(([folder, files]) => ({
      folder,
      prefix: `${root}${folder}/`,
      listing: { ...listing, files },
    })),
    summary: { ...listing, files: listing.files.filter(({ name }) => name === root + SUMMARY) },
  };
}

/** By a file's name inside its system's folder. */
export const isLog = (name: string) => /^(raw|traces)\//.test(name);

const isFolder = (path: string) =>
  stat(path).then(
    (stats) => stats.isDirectory(),
    () => false,
  );

async function foldersIn(path: string): Promise<string[]> {
  const names = (await isFolder(path)) ? await readdir(path) : [];
  const found: string[] = [];
  for (const name of names.sort())
    if (!isLitter(name) && !NOT_OUTPUTS.test(name) && (await isFolder(join(path, name))))
      found.push(name);
  return found;
}

export async function localSystems(path: string): Promise<{ root: string; folders: string[] }> {
  if (!(await isFolder(path))) throw new UserError("bad_input", `There is no folder at ${path}.`);
  for (const root of [join(path, RESULTS), path]) {
    const folders = await foldersIn(root);
    if (folders.length) return { root, folders };
  }
  throw noSystems(path);
}
