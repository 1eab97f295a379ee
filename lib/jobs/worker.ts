import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { messageOf } from "../errors";
import { log } from "../runtime/log";
import { scorerCount, spareCount } from "../workers/limits";
import type { Handlers } from "./handler";
import { NetworkPlaces } from "./network-places";
import { IDLE_PRIORITY, localWorker } from "./queue";
import { recoverJobs } from "./recover";
import { graceSeconds, leaseSeconds, runJob } from "./run";
import { readyJobs, readyMessageOf, take, type Taken } from "./take";

const POLL_MS = 500;

interface Options {
  polls: boolean;
  chores: { run(): Promise<void>; everyMs: number }[];
}

/**
 * With room, the queue's order decides. A full worker still takes a few jobs of accounts that have
 * none running, so that nobody waits for another's long job to end.
 */
async function takeNext(running: number): Promise<Taken | undefined> {
  if (running >= scorerCount() + spareCount()) return undefined;
  const ready = (await readyJobs()).filter(({ priority }) => priority > IDLE_PRIORITY || !running);
  if (!ready.length) return undefined;
  if (running < scorerCount()) return take();
  const waiting = ready.find(({ isServed }) => !isServed);
  return waiting && take(waiting.messageId);
}

/**
 * Works on jobs until the returned function is called. With `polls: false` it takes only those that
 * this process waits for, as a command does.
 */
export function workOnJobs(handlers: Handlers, { polls, chores }: Options): () => Promise<void> {
  const closing = new AbortController();
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const running = new Map<Taken, Promise<void>>();
  const network = new NetworkPlaces();
  const scoring = () => running.size - network.size;
  const oneAtATime = pLimit(1);
  const guarded = (chore: () => Promise<void>) => () =>
    chore().catch((error) => log.warn({ err: messageOf(error) }, `${chore.name} failed`));

  function start(job: Taken) {
    const ended = runJob(job, handlers, stopping.signal, network.enter(job)).then(() => {
      running.delete(job);
      network.leave(job);
      if (polls) void poll();
    });
    running.set(job, ended);
  }

  const takeJobs = guarded(async function takeJobs() {
    while (!closing.signal.aborted) {
      const job = (await takeNext(scoring())) ?? (await network.takeNext());
      if (!job) return;
      start(job);
    }
  });
  // A look at the queue that has not begun yet serves everyone who asks for one.
  let nextLook = Promise.resolve();
  function poll() {
    if (!oneAtATime.pendingCount) nextLook = oneAtATime(takeJobs);
    return nextLook;
  }

  const takeAwaited = (id: string) =>
    guarded(async function takeAwaited() {
      if (closing.signal.aborted || scoring() >= scorerCount() + spareCount()) return;
      const messageId = await readyMessageOf(id);
      const job = messageId && (await take(messageId));
      if (job) start(job);
    });
  const runOf = (id: string) => [...running].find(([job]) => job.id === id)?.[1];
  localWorker.run = async (id) => {
    if (!runOf(id)) await (polls ? poll() : oneAtATime(takeAwaited(id)));
    return runOf(id)?.then(() => true) ?? false;
  };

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
    await Promise.all([...loops, oneAtATime(() => {})]);
    network.pauseAll();
    // Short jobs finish. Long ones are handed back to the queue, with what they have done so far.
    await Promise.race([
      Promise.all(running.values()),
      sleep(graceSeconds() * 1000, undefined, { ref: false }),
    ]);
    stopping.abort();
    await Promise.all(running.values());
  };
}
