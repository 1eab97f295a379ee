import { plural } from "../../display";
import { isUserError, UserError } from "../../errors";
import { canonicalJson, type Json } from "../../json/value";
import { parentOf } from "../disk/paths";
import { describeAffixes } from "../entries/affixes";
import { entryReader } from "../entries/formats";
import { DocumentNames } from "../entries/names";
import { NotANumbers } from "../entries/not-a-number";
import { otherNameKeys, RECORD_EXAMPLE, suggestNameKey } from "../entries/records";
import type { SharedLines } from "../entries/shared-lines";
import { originOf, type Entry, type FormatContext, type Picks } from "../entries/types";
import type { SourceFile } from "../disk/files";
import { groupBy } from "../../group-by";
import { firstNames } from "../guess/guess";
import { decodeJsonText } from "../parsing/json-text";
import { askForSystem } from "../sheets/systems";
import { isAnySheet } from "../sheets/table";
import { toStorable } from "../parsing/text";
import { UNREAD_NAME_ADVICE, isUnreadName } from "../disk/zip-names";
import { MAX_PROBLEMS, repeatedKey, type FileFindings } from "./check";
import { runLlamaFolder } from "./run-llama-folder";
import { sideFileFinder, sortUpload, runsBeside } from "./sort-files";
import { systemOf, systemsIn } from "./systems";
import type { DocumentDirectory } from "./types";

/** Past this many, and a few for each document, the upload is something other than predictions. */
const HOPELESS = 20_000;
/** Finding the nearest id compares a name with every id. */
const MAX_SUGGESTIONS = 200;

export interface MatchedEntry extends Entry {
  id: string;
  /** How many documents came before it in the upload. */
  order: number;
}

/** Splits an upload into one entry a document, or refuses it. */
export class EntryReader implements Iterable<MatchedEntry> {
  readonly findings: FileFindings = { problems: [], unlisted: 0, warnings: [], idKeys: [] };
  readonly notANumbers = new NotANumbers();
  private readonly names: DocumentNames;
  private readonly origins = new Map<string, string>();
  private readonly fileOf = new Map<string, string>();
  private readonly context: FormatContext;
  private inJson = new Set<string>();
  private system?: string;
  private unknown: Pick<Entry, "name" | "file">[] = [];

  constructor(
    private readonly files: SourceFile[],
    private readonly directory: DocumentDirectory,
    picks: Picks,
    sharedLines?: SharedLines,
  ) {
    this.names = new DocumentNames(directory.ids, new Set(files.map(({ name }) => name)));
    let schemas: Json[] | undefined;
    const distinct = (all: Json[]) => new Map(all.map((each) => [canonicalJson(each), each]));
    this.context = {
      ...picks,
      side: "answer",
      files,
      sharedLines,
      report: ({ file, message, idKeys }) => {
        if (idKeys && !this.findings.idKeys.length) this.findings.idKeys = idKeys;
        this.report(file, () => message);
      },
      countProblems: () => this.findings.problems.length + this.findings.unlisted,
      matches: (name) => this.names.matches(name),
      folderOwner: (file) => this.names.folderOwner(file),
      schemaOf: (id) => directory.schemaOf(id),
      schemas: () => (schemas ??= [...distinct(directory.ids.map(directory.schemaOf)).values()]),
      parse: (bytes, file, start = 1) =>
        this.notANumbers.parse(decodeJsonText(bytes, file), file, start, ({ key, line }) =>
          this.report(file, () => `Line ${start + line - 1}: ${repeatedKey(key)}`),
        ),
    };
  }

  *[Symbol.iterator](): Iterator<MatchedEntry> {
    const { usual, sheets, copies, system } = sortUpload(
      this.files,
      this.directory.ids,
      this.context,
    );
    this.system = system;
    // A line's document says nothing of whether the line is the picked system's.
    if (system) this.context.sharedLines = undefined;
    const outside = this.files.length - usual.length - sheets.length - copies.length;
    if (outside)
      this.findings.outside = `${plural(outside, "file")} outside ${this.context.folder}`;
    yield* this.readGroup(usual);
    this.inJson = new Set(this.origins.keys());
    yield* this.readGroup(sheets);
    yield* this.readCopies(copies);
    if (!this.origins.size)
      throw this.refusal("No prediction matches a document of this benchmark.");
  }

  /**
   * Files that are named like ground truth are read only if nothing else is. But
   * Contextual AI's harness saves a model's answer under the name of the ground truth's file.
   */
  private *readCopies(files: SourceFile[]): Iterable<MatchedEntry> {
    const isUnusual = ({ name }: SourceFile) => !/\.gold\.json$/i.test(name);
    const isSpare = ({ name }: SourceFile) => this.origins.has(this.names.matches(name)[0] ?? "");
    if (this.origins.size && files.some((file) => isUnusual(file) || isSpare(file))) {
      const others =
        files.length > 1 ? ` The same goes for ${plural(files.length - 1, "other file")}.` : "";
      return this.report(
        files[0]!.name,
        () => `Passed over: it is named like ground truth.${others}`,
      );
    }
    if (files.some(isUnusual))
      this.findings.warnings.push(
        "These files are named like ground truth. Check that they are a system's answers.",
      );
    yield* this.readGroup(files);
  }

  /** If no name fits as it is, the files are read once more, without what their names share. */
  private *readGroup(files: SourceFile[]): Iterable<MatchedEntry> {
    const { findings } = this;
    const before = { listed: findings.problems.length, unlisted: findings.unlisted };
    this.unknown = [];
    yield* this.readFiles(files, this.context);
    if (this.origins.size) return;
    const byFile = this.unknown.filter(({ name, file }) => name === file).map(({ file }) => file);
    const byKey = this.unknown.filter(({ name, file }) => name !== file).map(({ name }) => name);
    const byFolder = byFile.map(parentOf);
    const dropped =
      this.names.dropAffixes(byKey) ??
      this.names.dropAffixes(byFile) ??
      this.names.dropAffixes(byFolder);
    if (!dropped) return;
    findings.problems.length = before.listed;
    findings.unlisted = before.unlisted;
    findings.dropped = describeAffixes(dropped);
    // A thread that is still on its first reading must not be told of this one.
    yield* this.readFiles(files, { ...this.context, sharedLines: undefined });
  }

  private *readFiles(files: SourceFile[], context: FormatContext): Iterable<MatchedEntry> {
    const read = entryReader(context, [runLlamaFolder]);
    const isSideFile = sideFileFinder(files, context);
    const fallbacks = { listed: [] as Entry[], dropped: [] as Entry[] };
    for (const file of files)
      for (const entry of this.entriesIn(file, read)) {
        if (this.system && !entry.broken && systemOf(entry, context) !== this.system) continue;
        // A line that does not parse may be another system's.
        const fallback = this.system && entry.broken ? "listed" : entry.fallback;
        if (fallback) fallbacks[fallback].push({ ...entry, fallback });
        else if (!isSideFile(entry)) yield* this.match(entry);
        else
          this.report(
            entry.file,
            () => "Passed over: it holds no answer, and its document has other files.",
          );
      }
    for (const entry of [...fallbacks.listed, ...fallbacks.dropped]) yield* this.match(entry);
  }

  private entriesIn(file: SourceFile, read: ReturnType<typeof entryReader>): Iterable<Entry> {
    const passOver = (why: string) => {
      this.report(file.name, () => `Passed over: ${why}`);
      return [];
    };
    if (!isAnySheet(file.name))
      return read(file) ?? passOver("it is not JSON, JSON Lines, a sheet, a zip or a gzip file.");
    // Beside answers in JSON, a sheet is likelier a log, a table of scores or the document itself.
    const isSpare = "its documents have answers in other files.";
    if (this.inJson.size === this.directory.ids.length)
      return runLlamaFolder(this.context)(file) ?? passOver(isSpare);
    // A fault in the benchmark is not this file's.
    this.context.schemas();
    try {
      const entries = [...read(file)!];
      const isTaken = ({ name }: Entry) => this.inJson.has(this.names.matches(name)[0] ?? "");
      return entries.some(isTaken) ? passOver(isSpare) : entries;
    } catch (error) {
      if (!isUserError(error) || error.code !== "bad_input") throw error;
      if (error.choices && !this.origins.size) throw error;
      return passOver(error.message);
    }
  }

  private *match(entry: Entry): Iterable<MatchedEntry> {
    const id = this.names.find(entry.name);
    if (id === undefined) {
      if (!this.origins.size) this.unknown.push({ name: entry.name, file: entry.file });
      if (!this.origins.size && this.unknown.length === 1)
        this.findings.idKeys = otherNameKeys(entry.value, this.context);
      return this.report(entry.file, () => this.describeUnknown(entry));
    }
    const origin = originOf(entry);
    const earlier = this.origins.get(id);
    if (earlier && entry.fallback === "dropped") return;
    if (earlier && entry.fallback)
      return this.report(
        entry.file,
        () => `The error for ${id} is passed over: ${earlier} counts for it.`,
      );
    if (earlier) {
      const isOneFile = !this.system && !entry.rows && this.fileOf.get(id) === entry.file;
      const file = isOneFile && this.files.find(({ name }) => name === entry.file);
      const systems = file ? systemsIn(file, this.context) : [];
      if (systems.length > 1) throw askForSystem(entry.file, systems);
      const both =
        earlier === origin
          ? `${origin} comes twice, perhaps from two runs`
          : `${earlier} and ${origin}`;
      const message = `There are two predictions for "${id}": ${both}. Keep one, or pick the one folder or file to read (--folder).`;
      const folder = runsBeside([this.fileOf.get(id)!, entry.file], this.files, this.context);
      throw new UserError("bad_input", message).withChoices({ folder });
    }
    const order = this.origins.size;
    if (entry.nameKey && !this.findings.idKeys.length)
      this.findings.idKeys = otherNameKeys(entry.value, this.context);
    this.origins.set(id, origin);
    this.fileOf.set(id, entry.file);
    yield { ...entry, id, order };
  }

  private describeUnknown({ name, nameKey, file, line, broken, value, rows }: Entry): string {
    const subject =
      name === file ? "Its name" : `${line ? `Line ${line}: ` : ""}"${name.slice(0, 200)}"`;
    if (isUnreadName(name)) return `${subject} matches no document. ${UNREAD_NAME_ADVICE}`;
    const nearest =
      this.findings.problems.length < MAX_SUGGESTIONS
        ? ` The nearest id is "${this.names.nearest(name)}".`
        : "";
    const fault = broken ? ` Also, at line ${broken.line}, ${broken.detail}.` : "";
    const column =
      rows && nameKey && !this.origins.size
        ? ` If the column "${nameKey.slice(0, 100)}" does not name documents, pick the one that does (--id-key).`
        : "";
    return `${subject} matches no document.${suggestNameKey(value, this.context) || nearest}${column}${fault}`;
  }

  /** The message is made only if it will be listed. */
  private report(file: string, message: () => string): void {
    const { findings } = this;
    if (findings.problems.length < MAX_PROBLEMS)
      findings.problems.push({ file, message: message(), order: this.origins.size });
    else if (++findings.unlisted > HOPELESS + 5 * this.directory.ids.length)
      throw this.refusal(`Reading stopped after ${MAX_PROBLEMS + findings.unlisted} problems.`);
  }

  private refusal(reason: string): UserError {
    // Lines that fail alike need be said once.
    const byCause = groupBy(this.findings.problems, ({ message }) =>
      message.replace(/^\w+ \d+/, ""),
    );
    const causes = [...byCause.values()]
      .slice(0, 3)
      .map(([first]) => `${first!.file}: ${first!.message}`);
    const [id] = this.directory.ids;
    const expected = `Expected JSON Lines such as ${RECORD_EXAMPLE.replace("folder/document", () => id!)}, one JSON file per document, such as "${id}.json", or a sheet with a row per document.`;
    const lines = [reason, ...(causes.length ? causes : ["The upload is empty."]), expected];
    const choices = { idKey: firstNames(this.findings.idKeys) };
    return new UserError("bad_input", toStorable(lines.join("\n"))).withChoices(choices);
  }
}
