// One job runs all of an order's systems, so that one budget stands behind all their requests.
import { setTimeout as sleep } from "node:timers/promises";
import { isUserError } from "../errors";
import { Budget } from "../extractors/run/budget";
import { FileRoom } from "../extractors/run/file-room";
import { toStorable } from "../formats/text";
import { groupBy } from "../group-by";
import type { Handler } from "../jobs/handler";
import { db, newId } from "../store/client";
import { carryOut, type Run, type Surroundings } from "./carry-out";

const WATCH_MS = 1000;
/** A request takes several times its file's size, in a process that may be serving pages. */
const FILE_BYTES_AT_ONCE = 48 << 20;

/** Passes a cancellation on to documents that are waiting, whichever machine took the request. */
async function watch(orderId: string, cancels: Map<string, AbortController>, ended: AbortSignal) {
  while (!ended.aborted) {
    await sleep(WATCH_MS);
    const wanted = await db()
      .paidRun.findMany({ where: { orderId, isCancelled: false }, select: { id: true } })
      .catch(() => undefined);
    for (const [id, cancel] of cancels)
      if (wanted && !wanted.some((run) => run.id === id)) cancel.abort();
  }
}

async function work(run: Run, around: Surroundings): Promise<void> {
  const ending = await carryOut(run, around).catch((error: unknown) => {
    if (!isUserError(error)) throw error;
    return { state: "stopped", note: error.message } as const;
  });
  if (!ending) return;
  await db().paidRun.updateMany({
    where: { id: run.id, state: "running", order: { holder: around.order.holder } },
    data: { state: ending.state, note: ending.note && toStorable(ending.note) },
  });
}

async function forgetSecrets(id: string): Promise<void> {
  const where = { id, runs: { none: { state: "running" as const } } };
  await db().runOrder.updateMany({ where, data: { secrets: null, holder: null } });
}

export const orderJob: Handler<{ id: string }> = {
  async run({ id }, { signal, pause }) {
    // From here on, a process that had the job before can neither write nor send.
    const holder = newId();
    const [order] = await db().runOrder.updateManyAndReturn({ where: { id }, data: { holder } });
    if (!order) return;
    const runs = await db().paidRun.findMany({
      where: { orderId: id, state: "running" },
      include: { benchmark: true },
      orderBy: { createdAt: "asc" },
    });
    const budget = new Budget(order.maxCost, order.spentUsd);
    const room = new FileRoom(FILE_BYTES_AT_ONCE);
    const paused = AbortSignal.any([signal, pause]);
    const cancels = new Map(runs.map((run) => [run.id, new AbortController()]));
    for (const run of runs) if (run.isCancelled) cancels.get(run.id)!.abort();

    // Systems run side by side. Each takes its benchmarks in turn, to spare its provider's limits.
    async function workInTurn(ofOneSystem: Run[]) {
      for (const run of ofOneSystem)
        if (!paused.aborted)
          await work(run, {
            order: order!,
            budget,
            room,
            paused,
            cancel: cancels.get(run.id)!,
          });
    }
    const ended = new AbortController();
    void watch(id, cancels, AbortSignal.any([ended.signal, signal]));
    const systems = [...groupBy(runs, ({ setupKey }) => setupKey).values()];
    const outcomes = await Promise.allSettled(systems.map(workInTurn));
    ended.abort();
    await forgetSecrets(id);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  },

  async failed({ id }, note) {
    const where = { orderId: id, state: "running" as const };
    await db().paidRun.updateMany({ where, data: { state: "stopped", note } });
    await forgetSecrets(id);
  },
};
