// An order notes what services hold of its documents, since its runs may be deleted at any moment.
import { paidExtractor } from "../extractors/choose";
import type { JobIds } from "../extractors/extractor";
import { log } from "../runtime/log";
import { db, pool } from "../store/client";
import type { PaidRun } from "../store/generated/client";
import { openSecrets } from "./keys";
import { optionsOf, providerOf, setupFormat } from "./setup";

interface Sent {
  runId: string;
  document: string;
  extractor: string;
  job: JobIds;
}

/** Without a job, the service holds nothing of the document any more. */
export async function noteSent(run: PaidRun, document: string, job: JobIds | undefined) {
  const { extractor } = setupFormat.unpack(run.setup);
  const sent: Sent | null = job ? { runId: run.id, document, extractor, job } : null;
  await pool().query(
    `UPDATE "RunOrder" SET sent = jsonb_strip_nulls(sent || $2::jsonb) WHERE id = $1`,
    [run.orderId, JSON.stringify({ [`${run.id} ${document}`]: sent })],
  );
}

/** Deletes from the services what no run is left to collect. */
export async function deleteAbandoned(orderId: string): Promise<void> {
  const order = await db().runOrder.findFirst({ where: { id: orderId, secrets: { not: null } } });
  if (!order) return;
  const all = Object.values(order.sent as object) as Sent[];
  for (const { runId, document, extractor: name, job } of all) {
    if (await db().paidAnswer.count({ where: { runId, document } })) continue;
    const key = openSecrets(order).keys[providerOf(name)] ?? undefined;
    const onNotice = (notice: string) => log.warn({ run: runId, notice }, "a run's notice");
    const { extractor } = await paidExtractor(name, { ...optionsOf({}), key, onNotice });
    await extractor.cancel?.(job);
    await extractor.tidy?.(job);
  }
}
