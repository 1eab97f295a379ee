import { constants } from "node:os";
import { backUp } from "../../lib/store/backup";
import { openDatabase } from "../../lib/store/open";
import { print, readArguments } from "./command";

export async function run(args: string[]): Promise<void> {
  const [file] = readArguments(args, ["FILE"], {}).positionals;
  // Dying of a signal would skip the exit handler that removes the unfinished file.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  // Not migrated, so that a backup taken before an upgrade is of the database as it was.
  const close = await openDatabase("backup", { migrated: false });
  await backUp(file).finally(close);
  print(`Wrote ${file}. It holds password hashes and hidden answers, so keep it private.`);
}
