// Files' names as users know them, with forward slashes on every system.

export const lastStep = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** With its closing slash: `a/b/` of `a/b/c.pdf`. Empty at the top. */
export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

/** Without it: `a/b` of `a/b/c.pdf`. */
export const parentOf = (path: string) => folderOf(path).slice(0, -1);

/** The innermost folder that holds all the paths, with its closing slash. */
export function commonFolder(paths: string[]): string {
  let common = folderOf(paths[0] ?? "");
  for (const path of paths) while (!path.startsWith(common)) common = folderOf(common.slice(0, -1));
  return common;
}

/** A name without regard to letter case or Unicode form. */
export const loose = (name: string) => name.normalize("NFC").toLowerCase();
