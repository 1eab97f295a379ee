import { isUserError, messageOf, UserError } from "../errors";
import { setting } from "../runtime/settings";
import { pool } from "./client";
import { connect, disconnect } from "./connect";
import { dataFolder } from "./data-folder";
import { openEmbedded, type Purpose } from "./embedded/open";
import { migrate } from "./migrate";

/**
 * Connects to `DATABASE_URL`, else to the embedded database, and migrates it. Returns the way to
 * close it.
 */
export async function openDatabase(
  purpose: Purpose,
  { migrated = true } = {},
): Promise<() => Promise<void>> {
  const url = setting("DATABASE_URL");
  const embedded = url ? undefined : await openEmbedded(dataFolder(), purpose);
  connect(url ?? embedded!.url, { embedded: !url });
  const close = async () => {
    await disconnect();
    await embedded?.close();
  };
  try {
    await (migrated ? migrate() : pool().query("SELECT 1"));
  } catch (error) {
    await close();
    throw isUserError(error)
      ? error
      : new UserError(
          "unavailable",
          `The database${url ? " at DATABASE_URL" : ""} cannot be opened: ${messageOf(error) || "it does not answer"}`,
        );
  }
  return close;
}
