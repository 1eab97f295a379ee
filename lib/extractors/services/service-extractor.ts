// Makes an extractor of a service: what is the same for all of them.
import { randomUUID } from "node:crypto";
import mime from "mime";
import { count } from "../../display";
import { isUserError, UserError } from "../../errors";
import { canFit } from "../../formats/convert";
import { requireJson } from "../../formats/parsing/json-text";
import { stringifyJson, type Json } from "../../json/value";
import { retrier, Transient } from "../../sources/retry";
import { findAccess, recipientOf, type Access, type AccessOptions } from "../access";
import type {
  Extraction,
  ExtractionTask,
  Extractor,
  JobIds,
  TaskOutline,
  Turn,
} from "../extractor";
import { accountFault, failureOf, Postponed, quote, Rejected } from "../faults";
import type { FileWork } from "../file-work";
import { conversionNotes, fitTask } from "../fit-task";
import { onceEach } from "../once-each";
import { withoutKey } from "../redact";
import { translate, type Translation } from "../schema/translate";
import { likelyPages, mostPages, mostPagesOf, Rates } from "./bill";
import { Job } from "./job";
import { readResponse, restoreAnswer } from "./read-outcome";
import type { Calls, Order, Outcome, Service } from "./service";
import { Wire } from "./wire";

/** For a call that only cancels or deletes. */
const TIDY_MS = 60_000;
const MEGABYTE = 1_000_000;

export interface ServiceOptions extends AccessOptions {
  citations?: boolean;
  confidence?: boolean;
  /** Dollars. It overrules the list's price. */
  pagePrice?: number;
  files?: FileWork;
  timeoutSeconds: number;
  onNotice?(message: string): void;
}

function checkSize({ title, maxPages, maxMegabytes }: Service, { pages, bytes }: TaskOutline) {
  if (maxPages && pages && pages > maxPages)
    throw new Rejected(`page limit: ${title} takes ${count(maxPages)} pages`);
  if (maxMegabytes && bytes && bytes > maxMegabytes * MEGABYTE)
    throw new Rejected(`too large: ${title} takes ${count(maxMegabytes)} MB`);
}

function translateFor(service: Service, schema: Json): Translation | Rejected {
  try {
    return translate(schema, service.dialect);
  } catch (error) {
    if (!(error instanceof Rejected)) throw error;
    return new Rejected(`${service.title} cannot take the schema: ${error.message}`);
  }
}

/** The schema and the instructions, as the service takes them. */
function requestFor(service: Service, translation: Translation | Rejected, instructions?: string) {
  if (translation instanceof Rejected) throw translation;
  const sent = translation.schema;
  if (!instructions || !service.instructsInSchema)
    return { translation, request: { schema: sent, instructions } };
  const description = [instructions, sent.description].filter(Boolean).join("\n\n");
  return { translation, request: { schema: { ...sent, description }, instructions: undefined } };
}

class ServiceExtractor implements Extractor {
  readonly name: string;
  readonly description: string;
  readonly provider: Extractor["provider"];
  private readonly rates: Rates;
  private readonly retry;
  private readonly translate = onceEach((schema) => translateFor(this.service, schema));

  constructor(
    id: string,
    private readonly service: Service,
    private readonly tier: string,
    private readonly options: ServiceOptions,
  ) {
    const extras = service.gives.filter((extra) => options[extra]);
    this.name = `${id}:${tier}${extras.length ? ` (${extras.join(", ")})` : ""}`;
    this.description = `${service.title}, given the document and the schema`;
    this.rates = new Rates(service, tier, options.pagePrice);
    this.retry = retrier(options.onNotice);
    this.provider = {
      recipient: recipientOf(service.maker, service, options),
      model: tier,
      settings: Object.fromEntries(service.gives.map((extra) => [extra, Boolean(options[extra])])),
      prices: this.rates.describe(),
    };
  }

  private get access(): Access {
    return findAccess(this.service.title, this.service, this.options);
  }

  private requestFor({ schema, instructions }: TaskOutline) {
    return requestFor(this.service, this.translate(schema), instructions);
  }

  checkAccess(): void {
    void this.access;
  }

  passesOver(extension: string): string | undefined {
    const { takes, title } = this.service;
    return canFit(extension, takes) ? undefined : `${title} does not take this kind of file`;
  }

  async preview(outline: TaskOutline) {
    checkSize(this.service, outline);
    const { translation, request } = this.requestFor(outline);
    const most = mostPagesOf(outline, this.service);
    return {
      request,
      notes: [...conversionNotes(outline.extension, this.service.takes), ...translation.notes],
      likelyUsd: this.rates.likelyUsd(likelyPages(outline)),
      worstUsd: this.rates.worstUsd(most, translation.propertyCount),
    };
  }

  private async connect(deadline: AbortSignal): Promise<{ wire: Wire; calls: Calls }> {
    const { access } = this;
    const wire = new Wire(access, deadline);
    const calls = await this.service.open({ key: access.key!, url: access.url, fetch: wire.fetch });
    return { wire, calls };
  }

  extract(task: ExtractionTask, turn: Turn): Promise<Extraction> {
    return this.send(task, turn).catch(failureOf);
  }

  private async send(original: ExtractionTask, turn: Turn): Promise<Extraction> {
    const { files } = this.options;
    const { task, converted } = await fitTask(original, this.service.takes, files);
    checkSize(this.service, task);
    const { translation, request } = this.requestFor(task);
    const pages = await mostPages(task, this.service, files);
    if (pages === null && turn.isCapped)
      throw new Rejected("unreadable: its pages cannot be counted, so no cap could be kept");
    const worstUsd = this.rates.worstUsd(pages ?? 1, translation.propertyCount);
    const reserve = () => turn.reserve(worstUsd);
    // With a job on record, a restart takes it up and does not count the sum as lost.
    await turn.saveJob(turn.job ?? {});
    await reserve();

    const { extension } = task;
    const type = mime.getType(extension) ?? undefined;
    const order: Order = {
      ...request,
      // Through text, because no SDK can write a bigint.
      schema: JSON.parse(stringifyJson(request.schema)),
      file: new File([task.file as BlobPart], `${randomUUID()}.${extension}`, { type }),
      extension,
      tier: this.tier,
      citations: Boolean(this.options.citations),
      confidence: Boolean(this.options.confidence),
    };
    const { outcome, latencyMs } = await this.work(order, turn, reserve);
    const extraction = await this.read(outcome, translation, task, turn);
    return { ...extraction, latency_ms: latencyMs ?? extraction.latency_ms, converted };
  }

  private async work(order: Order, turn: Turn, reserve: () => Promise<unknown>) {
    const { timeoutSeconds } = this.options;
    const deadline = AbortSignal.timeout(Math.ceil(1000 * timeoutSeconds));
    const { wire, calls } = await this.connect(deadline);
    const job = new Job({ turn, wire, retry: this.retry, url: this.access.url, deadline, reserve });
    try {
      const outcome = await calls.extract(order, job);
      return { outcome, latencyMs: job.isResumed ? undefined : job.elapsedMs };
    } catch (error) {
      if (!job.isPaid) await turn.release();
      if (deadline.aborted) {
        await this.cancel(job.ids);
        throw new Rejected(`timeout: no answer within ${timeoutSeconds} s`);
      }
      if (job.isPaid && error instanceof Transient)
        throw new Postponed(`the job is kept for the next run, since ${error.message}`);
      throw error;
    }
  }

  private async read(outcome: Outcome, translation: Translation, task: TaskOutline, turn: Turn) {
    const { access } = this;
    const raw = withoutKey(stringifyJson(outcome.response ?? null), access);
    let prediction;
    try {
      prediction = readResponse(requireJson(Buffer.from(raw), "The response"), translation.schema);
    } catch (error) {
      throw isUserError(error) ? new Rejected(`too large: ${error.message}`) : error;
    }
    const { answer, failure, costUsd: usd, latencyMs } = prediction;
    const pages = prediction.pages ?? outcome.pages ?? task.pages ?? undefined;
    const { credits, model } = outcome;
    const facts: Extraction = {
      pages,
      latency_ms: latencyMs ?? undefined,
      model: model ?? undefined,
      raw,
    };
    if (answer && !outcome.error)
      return {
        ...restoreAnswer(answer, translation),
        ...this.rates.costOf({ usd, credits, pages }),
        ...facts,
      };

    const message = outcome.error ?? failure!.message.replace("the run reported an error: ", "");
    const said = quote(message, access);
    const ofAccount = accountFault(message, said, access);
    const isBusy = /rate limit/i.test(message);
    if (!ofAccount && !isBusy)
      return { error: `job failed: ${said}`, ...this.rates.costOf({ usd, credits }), ...facts };
    await turn.release();
    throw ofAccount ?? new Transient(said);
  }

  async cancel(ids: JobIds): Promise<void> {
    const { wire, calls } = await this.connect(AbortSignal.timeout(TIDY_MS));
    // It may have ended by now, and its worst cost counts either way.
    await wire.attempt(async () => calls.cancel?.(ids)).catch(() => {});
  }

  async tidy(ids: JobIds): Promise<void> {
    const deadline = AbortSignal.timeout(TIDY_MS);
    const { wire, calls } = await this.connect(deadline);
    let passing: Error | undefined;
    for (const [step, remove] of Object.entries(calls.deletions ?? {})) {
      const id = ids[step];
      if (!id) continue;
      await this.retry(() => wire.attempt(() => remove(id)), deadline).catch((error: Error) => {
        const { status = 0 } = wire;
        if (status === 404 || status === 410) return;
        if (error instanceof Transient || status === 401 || deadline.aborted) passing = error;
        else
          this.options.onNotice?.(`${this.service.title} did not delete ${id}: ${error.message}`);
      });
    }
    if (passing) throw passing;
  }
}

/** Sends each document to a service, at a tier or else at its first. */
export function serviceExtractor(
  id: string,
  service: Service,
  tier: string | undefined,
  options: ServiceOptions,
): Extractor {
  const tiers = Object.keys(service.tiers);
  if (tier !== undefined && !tiers.includes(tier))
    throw new UserError(
      "bad_request",
      `${service.title} has no tier "${tier}". It has ${tiers.join(", ")}.`,
    );
  for (const extra of ["citations", "confidence"] as const)
    if (options[extra] && !service.gives.includes(extra))
      throw new UserError("bad_request", `${service.title} gives no ${extra}.`);
  return new ServiceExtractor(id, service, tier ?? tiers[0]!, options);
}
