import { closeSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { messageOf, UserError } from "../errors";

function attempt<T>(path: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new UserError("bad_input", `${path} cannot be written: ${messageOf(error)}`);
  }
}

/** Writes a file piece by piece. If the work fails, an earlier file is kept. */
export async function writingWhole<T>(
  path: string,
  work: (write: (text: string) => void) => Promise<T>,
): Promise<T> {
  const partial = `${path}.${process.pid}.partial`;
  const file = attempt(path, () => openSync(partial, "w"));
  try {
    const result = await work((text) => writeFileSync(file, text)).finally(() => closeSync(file));
    attempt(path, () => renameSync(partial, path));
    return result;
  } finally {
    rmSync(partial, { force: true });
  }
}
