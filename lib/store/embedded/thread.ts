// The thread that runs the embedded database. It is given the folder, and answers with a connection
// string.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../../errors";
import { log } from "../../log";
import { Bridge } from "./bridge";
import { openDurably } from "./durable";

const MINUTE = 60_000;

const database = await openDurably(workerData as string);
const bridge = new Bridge(database);

// In single-user mode Postgres has no background processes to do these.
const chores = Object.entries({ CHECKPOINT: MINUTE, "VACUUM (ANALYZE)": 10 * MINUTE }).map(
  ([sql, interval]) =>
    setInterval(async () => {
      const release = await bridge.takeTurn();
      // On a full disk these fail, and the site must go on answering.
      await database
        .exec(sql)
        .catch((error) => log.warn({ err: messageOf(error) }, `${sql} failed`))
        .finally(release);
    }, interval),
);

parentPort!.once("message", async () => {
  chores.forEach(clearInterval);
  await bridge.close();
  await database.close();
  parentPort!.postMessage("closed");
});
parentPort!.postMessage(await bridge.listen());
