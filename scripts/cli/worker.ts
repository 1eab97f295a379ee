import { UserError } from "../../lib/errors";
import { log } from "../../lib/runtime/log";
import { openServices } from "../../lib/server/services";
import { stopGracefully } from "../../lib/server/signals";
import { startWorker } from "../../lib/server/worker";
import { setting } from "../../lib/runtime/settings";
import { readArguments } from "./command";

export async function run(args: string[]): Promise<void> {
  readArguments(args, [], {});
  if (!setting("DATABASE_URL"))
    throw new UserError(
      "conflict",
      "A worker needs the site's DATABASE_URL. With the embedded database, `serve` does the work itself.",
    );
  const closeServices = await openServices("command");
  stopGracefully([startWorker(), closeServices]);
  log.info("the worker is ready");
}
