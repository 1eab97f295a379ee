// What is asked of one system, and what is stored of a run.
import { z } from "zod";
import type { ExtractorOptions } from "../extractors/choose";
import type { Extraction } from "../extractors/extractor";
import type { Receipt } from "../extractors/run/receipt";
import type { Pending, Recorded } from "../extractors/run/store";
import { MAX_INSTRUCTIONS } from "../formats/benchmark/plain/instructions";
import { flag, line, paragraphs, requiredLine } from "../input";
import { storedFormat } from "../store/formats";

export const MAX_SYSTEMS = 15;

const TIMEOUT_SECONDS = 1800;

/** A model's name becomes part of an address, so it may not climb out of its place there. */
const NAME = /^(?!.*\.\.)[a-z-]+(:[\w.:/@+~-]+)?$/;

const price = (description: string) => z.number().min(0).max(1e6).optional().describe(description);

export const instructionsSchema = paragraphs(MAX_INSTRUCTIONS)
  .transform((text) => text.replaceAll("\r\n", "\n"))
  .default("")
  .describe("Added to what the extractor is told of every document.");

export const setupSchema = z.object({
  extractor: line(200)
    .regex(NAME, "must name a model or a service, such as openai:gpt-5.5 or reducto:deep")
    .describe("`PROVIDER:MODEL`, or a service with or without `:TIER`. See GET /extractors."),
  system: requiredLine(100).describe("The system's name on the board."),
  inputPrice: price("A model's dollars a million input tokens, in place of the list's."),
  outputPrice: price("A model's dollars a million output tokens, in place of the list's."),
  pagePrice: price("A service's dollars a page, in place of the list's."),
  citations: flag.optional().describe("Asks for each value's place."),
  confidence: flag.optional().describe("Asks for the probability that each value is right."),
  structured: flag.optional().describe("Uses a model's structured output."),
  temperature: z.number().min(0).max(2).optional().describe("For a model."),
  retryFailed: flag.optional().describe("Sends the documents that failed before again."),
  afresh: flag.optional().describe("Sends every document again, whatever was answered before."),
});

export type Setup = z.output<typeof setupSchema> & { instructions: string };

/** A request gives its instructions once, for all its systems. */
export const setupsIn = <T>({ systems, instructions }: { systems: T[]; instructions: string }) =>
  systems.map((system) => ({ ...system, instructions }));

/** `openai` of `openai:gpt-5.5`. Each provider has one key. */
export const providerOf = (extractor: string) => extractor.split(":", 1)[0]!;

/** It never holds an address, which only the operator's settings give. */
export function optionsOf(setup: Partial<Setup>): ExtractorOptions {
  const { inputPrice: input, outputPrice: output } = setup;
  const { pagePrice, citations, confidence, structured, temperature } = setup;
  return {
    prices: input === undefined || output === undefined ? undefined : { input, output },
    pagePrice,
    citations,
    confidence,
    structured,
    temperature,
    timeoutSeconds: TIMEOUT_SECONDS,
  };
}

/** A run's setup, and what its submission is to say. */
export interface StoredSetup extends Setup {
  category: string;
  label?: string;
  team?: string;
  publish: boolean;
}

export interface AnswerState {
  recorded?: Recorded;
  pending?: Pending;
}

export const setupFormat = storedFormat<StoredSetup>("run's setup");
export const receiptFormat = storedFormat<Receipt>("receipt");
export const stateFormat = storedFormat<AnswerState>("answer's state");
export const lineFormat = storedFormat<Extraction>("paid answer");
