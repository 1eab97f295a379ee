// The thread that runs the embedded database. It is given the folder, and answers with a connection
// string.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../../errors";
import { log } from "../../runtime/log";
import { Bridge } from "./bridge";
import { openDurably } from "./durable";
import { isBeingCopied } from "./snapshot";

const MINUTE = 60_000;
/** A backup that is suspended must not let the log grow for ever. It copies again if need be. */
const MAX_PUT_OFF = 30;

const folder = workerData as string;
const database = await openDurably(folder);
const bridge = new Bridge(database);

async function runChore(sql: string): Promise<void> {
  const release = await bridge.takeTurn();
  // On a full disk these fail, and the site must go on answering.
  await database
    .exec(sql)
    .catch((error) => log.warn({ err: messageOf(error) }, `${sql} failed`))
    .finally(release);
}

let putOff = 0;
function checkpoint(): void {
  if (isBeingCopied(folder) && putOff++ < MAX_PUT_OFF) return;
  putOff = 0;
  void runChore("CHECKPOINT");
}

// In single-user mode Postgres has no background processes to do these.
const chores = [
  setInterval(checkpoint, MINUTE),
  setInterval(() => runChore("VACUUM (ANALYZE)"), 10 * MINUTE),
];

parentPort!.once("message", async () => {
  chores.forEach(clearInterval);
  await bridge.close();
  await database.close();
  parentPort!.postMessage("closed");
});
parentPort!.postMessage(await bridge.listen());
