import { taskRunner } from "../workers/pool";
import type * as tasks from "./tasks";

export const runTask = taskRunner<typeof tasks>();
