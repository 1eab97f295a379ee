import { UserError } from "../../errors";
import type { Json } from "../../json/value";
import type { SourceFile } from "../files";
import { parseJsonBytes } from "../json-text";
import { readNumber } from "../places";
import { toStorable } from "../text";
import { CitationReader } from "./citations";
import { jsonFiles } from "./json-files";
import { DocumentNames } from "./names";
import { readOutput } from "./output";
import { jsonLines, RECORD_EXAMPLE } from "./records";
import { runLlama } from "./run-llama";
import type { FormatContext, Prediction, Problem, RawPrediction } from "./types";

/** The first format to claim a file reads it. */
const FORMATS = [runLlama, jsonLines, jsonFiles];
const MAX_PROBLEMS = 1000;
/** Past this many, and a few for each document, the upload is something other than predictions. */
const HOPELESS = 20_000;

const repeatedKey = (key: string) =>
  `an object has the key ${JSON.stringify(key.slice(0, 200))} twice. Its last value counts.`;

function originOf({ name, file, line, item }: RawPrediction): string {
  if (line || item) return `${file}, ${line ? `line ${line}` : `item ${item}`}`;
  return name === file ? file : `${file} ("${name}")`;
}

export interface DocumentDirectory {
  ids: string[];
  schemaOf(id: string): Json;
}

export interface ReadOptions {
  /**
   * Where the answer lies in each response, such as `result.final`. Without it, it is searched for.
   */
  answerPath?: string;
}

/**
 * Reads an upload one document at a time. Its problems are complete once the iteration has ended.
 */
export class PredictionReader implements Iterable<Prediction> {
  readonly problems: Problem[] = [];
  private readonly names: DocumentNames;
  private readonly citations = new CitationReader();
  private readonly origins = new Map<string, string>();
  private unlisted = 0;

  constructor(
    private readonly files: SourceFile[],
    private readonly directory: DocumentDirectory,
    readonly options: ReadOptions = {},
  ) {
    this.names = new DocumentNames(directory.ids, new Set(files.map(({ name }) => name)));
  }

  *[Symbol.iterator](): Iterator<Prediction> {
    const fallbacks: RawPrediction[] = [];
    for (const raw of this.rawPredictions()) {
      if (raw.fallback) fallbacks.push(raw);
      else yield* this.accept(raw);
    }
    for (const raw of fallbacks) yield* this.accept(raw);

    if (!this.origins.size)
      throw this.refusal("No prediction matches a document of this benchmark.");
    if (this.unlisted)
      this.problems.push({ file: "", message: `${this.unlisted} more problems are not listed.` });
    this.problems.unshift(
      ...this.citations
        .warnings()
        .map((message) => ({ file: "", message, warning: true as const })),
    );
  }

  private *rawPredictions(): Iterable<RawPrediction> {
    const context: FormatContext = {
      files: this.files,
      report: (problem) => this.report(problem.file, () => problem.message),
      matches: (name) => this.names.matches(name),
      schemaOf: (id) => this.directory.schemaOf(id),
      parse: (bytes, file, start = 1) =>
        parseJsonBytes(bytes, file, ({ key, line }) =>
          this.report(file, () => `Line ${start + line - 1}: ${repeatedKey(key)}`),
        ),
    };
    const readers = FORMATS.map((format) => format(context));
    for (const file of this.files) {
      const found = readers.reduce<Iterable<RawPrediction> | undefined>(
        (claimed, read) => claimed ?? read(file),
        undefined,
      );
      if (found) yield* found;
      else
        this.report(
          file.name,
          () => "Passed over: it is not JSON, JSON Lines, a zip or a gzip file.",
        );
    }
  }

  private *accept(raw: RawPrediction): Iterable<Prediction> {
    const { file, name, line } = raw;
    const id = this.names.find(name);
    if (id === undefined) {
      const broken = raw.broken ? ` Also, at line ${raw.broken.line}, ${raw.broken.detail}.` : "";
      const subject =
        name === file ? "Its name" : `${line ? `Line ${line}: ` : ""}"${name.slice(0, 200)}"`;
      return this.report(
        file,
        () =>
          `${subject} matches no document. The nearest id is "${this.names.nearest(name)}".${broken}`,
      );
    }
    const origin = originOf(raw);
    const earlier = this.origins.get(id);
    if (earlier && raw.fallback)
      return this.report(
        file,
        () => `The error for ${id} is passed over: ${earlier} counts for it.`,
      );
    if (earlier) {
      const both =
        earlier === origin
          ? `${origin} comes twice, perhaps from two runs`
          : `${earlier} and ${origin}`;
      throw new UserError("bad_input", `There are two predictions for "${id}": ${both}. Keep one.`);
    }
    this.origins.set(id, origin);

    const { citations, malformed } = this.citations.read(raw.citations);
    if (malformed) {
      this.report(
        file,
        () =>
          `${id}: ${malformed} of its citations are malformed. "citations" is a list of {"field_path", "page", "bbox": [x, y, width, height]}.`,
      );
    }
    const amount = (key: "cost_usd" | "latency_ms" | "pages", fits: (value: number) => boolean) => {
      const value = readNumber(raw[key]);
      if (value !== null && fits(value)) return value;
      if ((raw[key] ?? null) !== null)
        this.report(file, () => `${id}: "${key}" is not a usable number, so it counts as unknown.`);
      return null;
    };
    const isAmount = (value: number) => value >= 0 && value < 1e12;
    const prediction: Prediction = {
      id,
      file,
      costUsd: amount("cost_usd", isAmount),
      latencyMs: amount("latency_ms", isAmount),
      pages: amount("pages", (value) => Number.isInteger(value) && value > 0 && value < 1e9),
      ...readOutput(
        raw,
        citations,
        () => this.directory.schemaOf(id),
        ({ key }) => this.report(file, () => `${id}: ${repeatedKey(key)}`),
      ),
    };
    const { failure } = prediction;
    if (failure)
      this.report(
        file,
        () =>
          `${id} scores zero (${failure.cause}). ${failure.message.replace(/^./, (first) => first.toUpperCase())}`,
      );
    yield prediction;
  }

  /** The message is made only if it will be listed: finding the nearest id is slow. */
  private report(file: string, message: () => string): void {
    if (this.problems.length < MAX_PROBLEMS)
      this.problems.push({ file: toStorable(file), message: toStorable(message()) });
    else if (++this.unlisted > HOPELESS + 5 * this.directory.ids.length)
      throw this.refusal(`Reading stopped after ${this.problems.length + this.unlisted} problems.`);
  }

  private refusal(reason: string): UserError {
    const causes = this.problems.slice(0, 3).map(({ file, message }) => `${file}: ${message}`);
    const [id] = this.directory.ids;
    const expected = `Expected JSON Lines such as ${RECORD_EXAMPLE.replace("folder/document", () => id!)}, or one JSON file per document, such as "${id}.json".`;
    return new UserError(
      "bad_input",
      [reason, ...(causes.length ? causes : ["The upload is empty."]), expected].join("\n"),
    );
  }
}
