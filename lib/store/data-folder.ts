import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setting } from "../runtime/settings";

export function dataFolder(): string {
  return resolve(setting("EXTRACTBENCH_DATA") ?? join(homedir(), ".extractbench"));
}
