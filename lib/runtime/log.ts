import pino from "pino";
import { setting } from "./settings";
import { singleton } from "./singleton";

/** One JSON object a line, on standard error. */
export const log = singleton("log", () =>
  pino(
    {
      level: setting("EXTRACTBENCH_LOG") ?? "info",
      formatters: { level: (level) => ({ level }) },
      timestamp: pino.stdTimeFunctions.isoTime,
    },
    pino.destination({ dest: 2, sync: true }),
  ),
);
