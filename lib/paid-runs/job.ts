// One job runs all of an order's systems, so that one budget stands behind all their requests.
import { setTimeout as sleep } from "node:timers/promises";
import { isUserError } from "../errors";
import { Budget } from "../extractors/run/budget";
import { FileRoom } from "../extractors/run/file-room";
import { toStorable } from "../formats/parsing/text";
import { groupBy } from "../group-by";
import type { Handler } from "../jobs/handler";
import { log } from "../runtime/log";
import { db, newId } from "../store/client";
import { carryOut, type Run, type Surroundings } from "./carry-out";
import { deleteAbandoned } from "./sent";

const WATCH_MS = 1000;
/** A request takes several times its file's size, in a process that may be serving pages. */
const FILE_BYTES_AT_ONCE = 48 << 20;

/** By the id of each run. */
type Cancels = Map<string, AbortController>;

/** Passes a cancellation on to documents that are waiting, whichever machine took the request. */
async function watch(orderId: string, cancels: Cancels, ended: AbortSignal) {
  const goesOn = () => sleep(WATCH_MS, true, { signal: ended }).catch(() => false);
  while (await goesOn()) {
    const wanted = await db()
      .paidRun.findMany({ where: { orderId, isCancelled: false }, select: { id: true } })
      .catch(() => undefined);
    for (const [id, cancel] of cancels)
      if (wanted && !wanted.some((run) => run.id === id)) cancel.abort();
  }
}

async function work(run: Run, around: Surroundings): Promise<void> {
  const ending = await carryOut(run, around).catch(async (error: unknown) => {
    if (isUserError(error)) return { state: "stopped", note: error.message } as const;
    // One that has been deleted can store nothing more, which is no fault.
    if (await db().paidRun.count({ where: { id: run.id } })) throw error;
  });
  if (!ending) return;
  await db().paidRun.updateMany({
    where: { id: run.id, state: "running", order: { holder: around.order.holder } },
    data: { state: ending.state, note: ending.note && toStorable(ending.note) },
  });
}

async function forgetSecrets(id: string): Promise<void> {
  const where = { id, runs: { none: { state: "running" as const } } };
  await db().runOrder.updateMany({ where, data: { secrets: null, holder: null, sent: {} } });
}

const runningIn = (orderId: string) =>
  db().paidRun.findMany({
    where: { orderId, state: "running" },
    include: { benchmark: true },
    orderBy: { createdAt: "asc" },
  });

/** Systems run side by side. Each takes its benchmarks in turn, to spare its provider's limits. */
async function pass(runs: Run[], cancels: Cancels, around: Omit<Surroundings, "cancel">) {
  async function workInTurn(ofOneSystem: Run[]) {
    for (const run of ofOneSystem)
      if (!around.paused.aborted) await work(run, { ...around, cancel: cancels.get(run.id)! });
  }
  const systems = [...groupBy(runs, ({ setupKey }) => setupKey).values()];
  for (const outcome of await Promise.allSettled(systems.map(workInTurn)))
    if (outcome.status === "rejected") throw outcome.reason;
}

export const orderJob: Handler<{ id: string }> = {
  async run({ id }, { signal, pause }) {
    // From here on, a process that had the job before can neither write nor send.
    const holder = newId();
    const [order] = await db().runOrder.updateManyAndReturn({ where: { id }, data: { holder } });
    if (!order) return;
    const runs = await runningIn(id);
    const budget = new Budget(order.maxCost, order.spentUsd);
    const room = new FileRoom(FILE_BYTES_AT_ONCE);
    const around = { order, budget, room, paused: AbortSignal.any([signal, pause]) };
    const cancels: Cancels = new Map(runs.map((run) => [run.id, new AbortController()]));
    for (const run of runs) if (run.isCancelled) cancels.get(run.id)!.abort();

    const ended = new AbortController();
    void watch(id, cancels, AbortSignal.any([ended.signal, signal]));
    try {
      // A job that a service still has counts at its worst until it is collected, and then leaves
      // room that another run may have missed.
      if (runs.some(({ reservedUsd }) => reservedUsd > 0))
        await pass(runs, cancels, { ...around, isLastPass: false });
      await pass(await runningIn(id), cancels, { ...around, isLastPass: true });
    } finally {
      ended.abort();
    }
    await deleteAbandoned(id);
    await forgetSecrets(id);
  },

  async failed({ id }, note) {
    const where = { orderId: id, state: "running" as const };
    await db().paidRun.updateMany({ where, data: { state: "stopped", note } });
    await deleteAbandoned(id).catch((err: unknown) => log.error({ err }, "uploads were left"));
    await forgetSecrets(id);
  },
};
