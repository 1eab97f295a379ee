// Everything that can be refused is refused here, before any money is spent.
import { z } from "zod";
import { can, requireAccount } from "../accounts/access";
import { audit } from "../accounts/audit";
import { limitRate } from "../accounts/rate-limits";
import { chooseTeam } from "../accounts/teams/find";
import type { Viewer } from "../accounts/viewer";
import { checkRoom } from "../benchmarks/storage";
import { lockBoard } from "../benchmarks/versions";
import { dollars } from "../display";
import { UserError } from "../errors";
import { systemKeyOf } from "../formats/names/system-names";
import { flag, line, readInput } from "../input";
import { enqueue, NETWORK_PRIORITY, startNow } from "../jobs/queue";
import { sum } from "../stats/sample";
import { db, newId, type Transaction } from "../store/client";
import { submissionSchema } from "../submissions/details";
import { checkName } from "../submissions/names";
import { checkQuota, quotaLeft } from "../submissions/quota";
import { chooseKey, keySchema, saveKey, sealSecrets, type Secrets } from "./keys";
import { lastRunOf, planSetups, setupKeyOf, type Planned } from "./quote";
import {
  instructionsSchema,
  MAX_SYSTEMS,
  setupFormat,
  setupSchema,
  setupsIn,
  type Setup,
} from "./setup";
import { countsOf } from "./store";
import { trialDocument } from "./trial-document";

export const ORDER_JOB = "order";

const MAX_OPEN_ORDERS = 10;
const CATEGORIES = { model: "Vision model", service: "Extraction API" };

export const systemSchema = setupSchema.extend({
  key: keySchema.optional().describe("The provider's key, unless you have saved one."),
  saveKey: flag.optional().describe("Keeps the key for your later runs."),
});

export const termsSchema = submissionSchema
  .pick({ label: true, team: true, publish: true })
  .extend({
    instructions: instructionsSchema,
    maxCost: z
      .number("must be a number of dollars")
      .positive()
      .max(1e6)
      .describe("The most dollars that may be spent."),
  });

const orderSchema = termsSchema.extend({
  benchmarks: z.array(line(60)).min(1).max(100),
  systems: z.array(systemSchema).min(1, "must have a system ticked").max(MAX_SYSTEMS),
  /** The one document to send, or true for a typical one. */
  trial: z.union([z.boolean(), z.string()]).default(false),
});

type Order = z.output<typeof orderSchema>;
type Plan = Planned<Order["systems"][number] & Setup>;

function checkPlan({ setup, quote, last }: Plan): void {
  const refusal = (why: string) => new UserError("bad_input", `${setup.system}: ${why}`);
  if (quote.error) throw new UserError("bad_request", quote.error);
  if (!quote.prices)
    throw refusal("its prices are not known, so no cap could be kept. Give both of its prices.");
  if (!quote.waiting.length && !quote.answered && !quote.failed)
    throw refusal(
      `no document can be sent, since ${quote.leftOut[0]?.text ?? "none has both a file and fields"}.`,
    );
  if (last?.state === "running")
    throw new UserError("conflict", `${setup.system} is running already, as ${last.id}.`);
}

/** Whether the run could become a submission. */
async function checkSubmission(viewer: Viewer, plan: Plan, order: Order, runs: number) {
  const { benchmark, setup } = plan;
  const account = requireAccount(viewer);
  const teamId = chooseTeam(account, benchmark, order.team);
  await checkQuota(viewer, benchmark, db(), teamId);
  const quota = await quotaLeft(viewer, benchmark, db(), teamId);
  if (quota && quota.left < runs)
    throw new UserError("too_many", `Today's quota has room for only ${quota.left} of these runs.`);
  await checkRoom(benchmark.ownerId);

  const wanted = { ownerId: teamId ?? account.id, key: systemKeyOf(setup.system) };
  const id = (await db().system.findFirst({ where: wanted }))?.id ?? "";
  const mayReplace = can.maintain(viewer, benchmark);
  await checkName(db(), benchmark, { ...wanted, id, name: setup.system }, { mayReplace });
}

/** A run that has become a submission stays as it is. The next begins with a copy of its answers. */
async function openRun(tx: Transaction, { benchmark, setup, last, records }: Plan) {
  const held = [...new Set([...records.recorded.keys(), ...records.pending.keys()])];
  if (last && last.state !== "done" && !setup.afresh) {
    await tx.paidAnswer.deleteMany({ where: { runId: last.id, document: { notIn: held } } });
    return last;
  }
  const id = newId();
  // A job that is still with a service is collected under the new cap.
  const spentUsd = countsOf(records).reservedUsd;
  const setupKey = setupKeyOf(setup);
  await tx.paidRun.create({
    data: { id, benchmarkId: benchmark.id, setupKey, setup: Buffer.of(), versionId: "", spentUsd },
  });
  if (!held.length) return { id, spentUsd };
  await tx.$executeRaw`
    INSERT INTO "PaidAnswer" ("runId", document, basis, state, line, error)
    SELECT ${id}, document, basis, state, line, error FROM "PaidAnswer"
    WHERE "runId" = ${last!.id} AND document = ANY(${held})`;
  await tx.$executeRaw`
    UPDATE "PaidRun" SET receipt = (SELECT receipt FROM "PaidRun" WHERE id = ${last!.id}) WHERE id = ${id}`;
  return { id, spentUsd };
}

async function writeOrder(viewer: Viewer, order: Order, plans: Plan[], keys: Secrets["keys"]) {
  const { id: byId } = requireAccount(viewer);
  const { maxCost, label, team, publish } = order;
  const trial = order.trial ? trialDocument(plans, order.trial) : null;
  const orderId = newId();
  const secrets = sealSecrets(orderId, { keys, address: viewer.address });
  const ids = await db().$transaction(async (tx) => {
    // One start at a time on a benchmark, so that two clicks buy nothing twice.
    for (const id of [...new Set(plans.map(({ benchmark }) => benchmark.id))].sort())
      await lockBoard(tx, id);
    if ((await tx.runOrder.count({ where: { byId, secrets: { not: null } } })) >= MAX_OPEN_ORDERS)
      throw new UserError("too_many", "Wait until one of your runs has ended, or cancel one.");
    await tx.runOrder.create({ data: { id: orderId, byId, maxCost, secrets } });

    const opened = [];
    for (const plan of plans) {
      const { benchmark, version, provider, quote, records } = plan;
      const { key, saveKey: saves, ...setup } = plan.setup;
      const last = await lastRunOf(viewer, benchmark, setup, tx);
      if ((["id", "orderId", "state"] as const).some((key) => last?.[key] !== plan.last?.[key]))
        throw new UserError("conflict", `${setup.system} has just been started.`);
      if (key && saves) await saveKey(tx, byId, provider.id, key);
      const run = await openRun(tx, plan);
      const category = CATEGORIES[provider.kind];
      const data = {
        ...countsOf(records),
        total: new Set([...quote.waiting, ...records.recorded.keys()]).size,
        setup: setupFormat.pack({ ...setup, category, label, team, publish }),
        state: "running" as const,
        versionId: version.id,
        isCancelled: false,
        note: null,
        startedAt: new Date(),
      };
      await tx.paidRun.updateMany({
        where: { id: run.id },
        data: { ...data, orderId, byId, trial },
      });
      const whose = keys[provider.id] === null ? "the site's key" : "their own key";
      const subject = `${benchmark.name} (${benchmark.slug}): ${setup.extractor}, with ${whose}, for at most ${dollars(maxCost)}`;
      await audit(viewer, "send documents out", subject, tx);
      opened.push(run);
    }
    // What a trial or an unfinished run has cost counts towards the cap.
    const spentUsd = sum(opened.map((run) => run.spentUsd));
    await tx.runOrder.update({ where: { id: orderId }, data: { spentUsd } });
    const options = { account: byId, priority: NETWORK_PRIORITY };
    await enqueue(tx, orderId, ORDER_JOB, { id: orderId }, options);
    return opened.map(({ id }) => id);
  });
  startNow(orderId);
  return ids;
}

/**
 * Runs systems on benchmarks, under one cap. Returns the ids of the submissions that the runs
 * become. A system with nothing left to send gives the one that it has.
 */
export async function startRuns(viewer: Viewer, input: unknown) {
  requireAccount(viewer);
  const order = readInput(orderSchema, input);
  if (new Set(order.systems.map(({ system }) => systemKeyOf(system))).size < order.systems.length)
    throw new UserError("bad_request", "Give each system a name of its own.");
  const slugs = [...new Set(order.benchmarks)];
  if (order.trial && slugs.length > 1)
    throw new UserError("bad_request", "A document is tried on one benchmark at a time.");

  const plans: Plan[] = [];
  for (const slug of slugs) plans.push(...(await planSetups(viewer, slug, setupsIn(order))));
  // On several boards, one that a system cannot take at all does not hold back the others.
  const canTake = ({ quote }: Plan) => quote.waiting.length + quote.answered + quote.failed > 0;
  const taken = slugs.length > 1 && plans.some(canTake) ? plans.filter(canTake) : plans;
  for (const plan of plans) if (plan.quote.error || taken.includes(plan)) checkPlan(plan);

  const isDone = ({ quote, last, records }: Plan) =>
    last?.state === "done" && !quote.waiting.length && !records.pending.size;
  const wanted = taken.filter((plan) => !isDone(plan));
  const earlier = taken.filter(isDone).map(({ last }) => last!.id);
  if (!wanted.length) return { started: [], earlier };

  const keys: Secrets["keys"] = {};
  for (const plan of wanted) {
    const { provider, benchmark } = plan;
    const typed = plans.find((each) => each.provider.id === provider.id && each.setup.key);
    keys[provider.id] = await chooseKey(viewer, provider, typed?.setup.key);
    const runs = wanted.filter((each) => each.benchmark.id === benchmark.id).length;
    await checkSubmission(viewer, plan, order, runs);
  }
  await limitRate("uploads", viewer);
  return { started: await writeOrder(viewer, order, wanted, keys), earlier };
}
