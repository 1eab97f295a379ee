import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setting } from "../settings";

export function dataFolder(): string {
  return resolve(setting("EXTRACTBENCH_DATA") ?? join(homedir(), ".extractbench"));
}
