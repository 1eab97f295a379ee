import { digestOf } from "../../digest";
import { canonicalJson, stringifyJson } from "../../json/value";
import { sum } from "../../stats/sample";
import type { Extractor, Preview, TaskOutline } from "../extractor";
import { Rejected } from "../faults";
import { onceEach } from "../once-each";
import { publicSchema } from "../public-schema";
import { Remarks, type RunDocument } from "./documents";
import { hasOpenJob, unsettled, type RunRecords } from "./store";

export interface PlanOptions {
  /** Added to what the extractor is told of every document. */
  instructions?: string;
  retryFailed?: boolean;
}

export interface PlannedDocument {
  document: RunDocument;
  /** Its key in the plan's `requests`. */
  request: string;
}

/** What a run would do. Making it needs no key, and sends nothing. */
export interface RunPlan {
  /** In the order of their turns. */
  waiting: PlannedDocument[];
  /** Schemas and instructions as they will be sent, by their digests. */
  requests: Record<string, Preview["request"]>;
  /** What the extractor cannot take, by reason. These get no line. */
  refused: Remarks;
  /** What is changed on the way out. */
  notes: Remarks;
  /** By the cost a page of the answers so far, or else by the prices. Null if there are neither. */
  likelyUsd: number | null;
  /** The most that a cap sets aside for one request. */
  worstUsd: number | null;
}

const publicSchemaOf = onceEach(publicSchema);

export async function outlineOf(
  document: RunDocument,
  options: PlanOptions,
  stop?: AbortSignal,
): Promise<TaskOutline> {
  const brief = await document.brief(stop);
  const { extension, pages, bytes } = document;
  const texts = [options.instructions, brief.instructions].map((text) => text?.trim());
  const instructions = texts.filter(Boolean).join("\n\n") || undefined;
  return { extension, pages, bytes, schema: publicSchemaOf(brief.schema), instructions };
}

export function inputOf(file: Uint8Array, { schema, instructions }: TaskOutline): string {
  const parts = [file, canonicalJson(schema)];
  return digestOf(instructions ? [...parts, instructions] : parts).slice(0, 12);
}

function stillToDo(store: RunRecords, documents: RunDocument[], retryFailed?: boolean) {
  const turnOf = ({ id }: RunDocument) => {
    const line = store.recorded.get(id);
    // Its answer is paid for, and the service may not keep it long.
    if (hasOpenJob(unsettled(store, id))) return "open";
    if (!line) return "fresh";
    return line[retryFailed ? "failed" : "retryable"] ? "again" : "done";
  };
  // Failures go last, so that a few documents that always upset the provider hold up no others.
  return ["open", "fresh", "again"].flatMap((turn) =>
    documents.filter((document) => turnOf(document) === turn),
  );
}

function costPerPage({ recorded }: RunRecords): number | undefined {
  const lines = [...recorded.values()].filter((line) => line.costUsd !== undefined && line.pages);
  const pages = sum(lines.map((line) => line.pages!));
  return pages ? sum(lines.map((line) => line.costUsd!)) / pages : undefined;
}

/** Names requests by their digests. One that repeats the last is not written out again. */
function requestNamer() {
  let last: { request: Preview["request"]; key: string } | undefined;
  return (request: Preview["request"]) => {
    const parts = ["schema", "instructions", "format"] as const;
    if (!last || parts.some((part) => request[part] !== last!.request[part]))
      last = { request, key: digestOf([stringifyJson(request)]).slice(0, 12) };
    return last.key;
  };
}

export async function planRun(
  extractor: Extractor,
  documents: RunDocument[],
  store: RunRecords,
  options: PlanOptions = {},
): Promise<RunPlan> {
  const plan: RunPlan = {
    waiting: [],
    requests: {},
    refused: new Remarks(),
    notes: new Remarks(),
    likelyUsd: null,
    worstUsd: null,
  };
  const perPage = costPerPage(store);
  const nameRequest = requestNamer();
  for (const document of stillToDo(store, documents, options.retryFailed)) {
    const outline = await outlineOf(document, options);
    const { schema, instructions } = outline;
    let preview: Preview;
    try {
      preview = (await extractor.preview?.(outline)) ?? { request: { schema, instructions } };
    } catch (error) {
      if (!(error instanceof Rejected)) throw error;
      plan.refused.add(error.message, document.id);
      continue;
    }
    const request = nameRequest(preview.request);
    plan.requests[request] ??= preview.request;
    plan.waiting.push({ document, request });
    for (const note of preview.notes ?? []) plan.notes.add(note, document.id);
    const likelyUsd = perPage === undefined ? preview.likelyUsd : perPage * (document.pages || 1);
    if (likelyUsd !== undefined) plan.likelyUsd = (plan.likelyUsd ?? 0) + likelyUsd;
    if (preview.worstUsd !== undefined)
      plan.worstUsd = Math.max(plan.worstUsd ?? 0, preview.worstUsd);
  }
  return plan;
}
