import { digestOf } from "../../digest";
import { isUserError } from "../../errors";
import { paidExtractor } from "../../extractors/choose";
import { publicSchema } from "../../extractors/public-schema";
import type { Remarks } from "../../extractors/run/documents";
import { planRun } from "../../extractors/run/plan";
import type { RunRecords } from "../../extractors/run/store";
import { formerNamesIn } from "../../formats/fields/former-names";
import { layerFinder, rewrap, without, type Layers } from "../../formats/fields/layers";
import { listAt, objectAt } from "../../formats/predictions/loose";
import { canonicalJson, isObject, own, type Json, type JsonObject } from "../../json/value";
import { mapSchemas, unwrapSchema } from "../../scoring";
import { sum } from "../../stats/sample";
import { unpackJson } from "../../store/packing";
import { optionsOf, type Setup } from "../setup";
import { runDocumentsOf, type Sources } from "./run-documents";

const MAX_REMARKS = 20;
const EXAMPLES = 3;

/** A field under its first name, and with no title. Answers follow a field that is renamed. */
function asFirstNamed(schema: JsonObject): JsonObject {
  const { properties, required, propertyOrdering } = schema;
  const untitled = without(schema, ["title"]);
  if (!isObject(properties)) return untitled;
  const firstName = (key: string) => formerNamesIn(objectAt(own(properties, key)))[0] ?? key;
  const fields = Object.entries(properties).map(([key, field]) => [firstName(key), field]);
  const firstNames = (keys: Json | undefined) => listAt(keys).map(String).map(firstName);
  return {
    ...untitled,
    properties: Object.fromEntries(fields),
    required: firstNames(required),
    ...(propertyOrdering ? { propertyOrdering: firstNames(propertyOrdering) } : {}),
  };
}

/** Changing a scoring rule, or what a field is called, makes no answer stale. */
export const digestSchemas = (schemas: Uint8Array[][]) =>
  schemas.map((stored) => {
    const root = unwrapSchema(unpackJson<Json>(stored));
    const layersOf = layerFinder(root);
    // Either edit copies a shared definition into its place, so all are taken as copied.
    const unfolded = (layers: Layers) => rewrap(layers, layers.core);
    const schema = mapSchemas(root, (each) => asFirstNamed(unfolded(layersOf(each))));
    return digestOf([canonicalJson(publicSchema(schema))]);
  });

export interface Remark {
  text: string;
  documents: number;
  examples: string[];
}

/** What a run would do. */
export interface Quote {
  /** Why it cannot be run at all. */
  error?: string;
  /** The documents that would be sent. */
  waiting: string[];
  pages: number;
  answered: number;
  failed: number;
  likelyUsd: number | null;
  worstUsd: number | null;
  prices: JsonObject | null;
  /** What it cannot take. */
  leftOut: Remark[];
  /** What is changed on the way out. */
  notes: Remark[];
}

const NOTHING: Quote = {
  waiting: [],
  pages: 0,
  answered: 0,
  failed: 0,
  likelyUsd: null,
  worstUsd: null,
  prices: null,
  leftOut: [],
  notes: [],
};

const remarksOf = (remarks: Remarks): Remark[] =>
  [...remarks].map(([text, ids]) => ({
    text,
    documents: ids.length,
    examples: ids.slice(0, EXAMPLES),
  }));

const loadNothing = () => Promise.reject(new Error("A quote reads no file."));

async function quote(sources: Sources, setup: Setup, records: RunRecords): Promise<Quote> {
  const { extractor } = await paidExtractor(setup.extractor, optionsOf(setup));
  const list = runDocumentsOf(sources, extractor, loadNothing);
  const plan = await planRun(extractor, list.documents, records, setup);
  const lines = [...records.recorded.values()];
  const failed = lines.filter((line) => line.failed).length;
  return {
    waiting: plan.waiting.map(({ document }) => document.id),
    pages: sum(plan.waiting.map(({ document }) => document.pages ?? 0)),
    answered: lines.length - failed,
    failed,
    likelyUsd: plan.likelyUsd,
    worstUsd: plan.worstUsd,
    prices: extractor.provider!.prices ?? null,
    leftOut: [list.passedOver, plan.refused].flatMap(remarksOf),
    notes: remarksOf(plan.notes).slice(0, MAX_REMARKS),
  };
}

/** It needs no key, and sends nothing. */
export async function quoteSetups(input: {
  sources: Sources;
  asked: { setup: Setup; records: RunRecords }[];
}): Promise<Quote[]> {
  const quotes: Quote[] = [];
  for (const { setup, records } of input.asked)
    quotes.push(
      await quote(input.sources, setup, records).catch((error: unknown) => {
        if (!isUserError(error)) throw error;
        return { ...NOTHING, error: error.message };
      }),
    );
  return quotes;
}
