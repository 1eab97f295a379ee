import { restore } from "../../lib/store/backup";
import { openDatabase } from "../../lib/store/open";
import { print, readArguments } from "./command";

export async function run(args: string[]): Promise<void> {
  const [file] = readArguments(args, ["FILE"], {}).positionals;
  const close = await openDatabase("command", { migrated: false });
  await restore(file).finally(close);
  print(`Restored ${file}.`);
}
