import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../errors";
import { log } from "../log";
import { scorerCount } from "../workers/pool";
import type { Handlers } from "./handler";
import { boss, localWorker, QUEUE } from "./queue";
import { recoverJobs } from "./recover";
import { graceSeconds, leaseSeconds, runJob } from "./run";

const POLL_MS = 500;

interface Options {
  polls: boolean;
  chores: { run(): Promise<void>; everyMs: number }[];
}

/**
 * Works on jobs until the returned function is called. With `polls: false` it takes only those that
 * this process waits for, as a command does.
 */
export function workOnJobs(handlers: Handlers, { polls, chores }: Options): () => Promise<void> {
  const closing = new AbortController();
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const running = new Map<string, Promise<void>>();
  const hasRoom = () => running.size < scorerCount() && !closing.signal.aborted;

  const run = (id: string) => {
    if (!running.has(id))
      running.set(
        id,
        runJob(id, handlers, stopping.signal).finally(() => running.delete(id)),
      );
    return running.get(id)!;
  };
  localWorker.run = (id) => (hasRoom() ? run(id) : sleep(POLL_MS));

  async function takeJobs() {
    while (hasRoom()) {
      const [message] = await boss().fetch<{ id: string }>(QUEUE);
      if (!message) return;
      void run(message.data.id).then(poll);
      await boss().complete(QUEUE, message.id);
    }
  }
  const guarded = (chore: () => Promise<void>) => () =>
    chore().catch((error) => log.warn({ err: messageOf(error) }, `${chore.name} failed`));
  const poll = guarded(takeJobs);

  async function repeat(chore: () => Promise<void>, milliseconds: number) {
    while (!closing.signal.aborted) {
      await chore();
      await sleep(milliseconds, undefined, { signal: closing.signal }).catch(() => undefined);
    }
  }
  const loops = [
    repeat(guarded(recoverJobs), (leaseSeconds() * 1000) / 3),
    ...(polls ? [repeat(poll, POLL_MS)] : []),
    ...chores.map(({ run, everyMs }) => repeat(guarded(run), everyMs)),
  ];

  return async () => {
    closing.abort();
    await Promise.all(loops);
    // Short jobs finish. Long ones are handed back to the queue, with what they have done so far.
    await Promise.race([
      Promise.all(running.values()),
      sleep(graceSeconds() * 1000, undefined, { ref: false }),
    ]);
    stopping.abort();
    await Promise.all(running.values());
  };
}
