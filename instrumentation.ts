import type { Instrumentation } from "next";

/** Logs a page's failure under the reference that its reader is shown. */
export const onRequestError: Instrumentation.onRequestError = async (error, _, { routePath }) => {
  // Next also builds this file for a runtime that has no Node modules.
  if (process.env.NEXT_RUNTIME === "nodejs") {
    const { log } = await import("./lib/runtime/log");
    const reference = (error as { digest?: string }).digest;
    log.error({ err: error, reference, route: routePath }, "page failed");
  }
};
