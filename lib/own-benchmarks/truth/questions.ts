import { fileExtension } from "../../benchmarks/document-file";
import type { FlagDetail } from "../../benchmarks/flag-detail";
import { documentsOf, type VersionInfo } from "../../benchmarks/versions";
import { digestOf } from "../../formats/benchmark/read";
import { parseJson } from "../../formats/json-text";
import { isAboutRecord, type Dispute } from "../../gold/dispute";
import { leavesOf } from "../../gold/leaves";
import { formatPath } from "../../json/path";
import { stringifyJson, type Json } from "../../json/value";
import { db } from "../../store/client";
import type { Flag } from "../../store/generated/client";
import { unpackJson } from "../../store/packing";
import type { TruthState } from "./state";

const SHOWN = 30;
const MAX_ALIKE = 500;
const MAX_VALUES_OF_A_RECORD = 40;
const MAX_TEXT_LENGTH = 3000;

/** Stands for the choices as they were shown, so that a key never picks one that has moved. */
export const choicesStamp = ({ candidates }: Dispute) =>
  digestOf([stringifyJson(candidates.map(({ value }) => value))]).slice(0, 16);

function valuesOf(record: Json): [path: string, text: string][] {
  return [...leavesOf(record)]
    .slice(0, MAX_VALUES_OF_A_RECORD)
    .map(({ segments, value }) => [formatPath(segments), String(value).slice(0, MAX_TEXT_LENGTH)]);
}

/** The record around a cell is kept as text, and cut short if it is long. */
function recordAround(text: string | undefined) {
  const parsed = parseJson(text ?? "", "The record");
  return parsed.broken ? undefined : valuesOf(parsed.value);
}

async function describer(version: VersionInfo) {
  const documents = new Map((await documentsOf(version)).map((each) => [each.name, each]));
  return ({ id, document, detail }: Flag, alike: string[] = [], isDecisive = false) => {
    const { dispute, surroundings, report } = unpackJson<FlagDetail>(detail);
    return {
      id,
      document,
      extension: fileExtension(documents.get(document)!),
      path: dispute.path,
      isRecord: isAboutRecord(dispute),
      record: recordAround(surroundings.record),
      report,
      stamp: choicesStamp(dispute),
      alike,
      isDecisive,
      choices: dispute.candidates.map(({ value, voices, citations }) => ({
        text: value === null ? null : stringifyJson(value).slice(0, MAX_TEXT_LENGTH),
        values: typeof value === "object" && value !== null ? valuesOf(value) : undefined,
        systems: voices,
        citations,
      })),
    };
  };
}

export type ShownQuestion = ReturnType<Awaited<ReturnType<typeof describer>>>;

/** The first of each of the most pressing groups, with the ids of the others that are like it. */
export async function nextQuestions({ version, groups }: TruthState): Promise<ShownQuestion[]> {
  const next = groups.slice(0, SHOWN);
  const ids = next.map(({ questions }) => questions[0]!.id);
  const flags = await db().flag.findMany({ where: { id: { in: ids }, versionId: version.id } });
  const describe = await describer(version);
  return next.flatMap(({ questions: [first, ...others], isDecisive }) => {
    const flag = flags.find(({ id }) => id === first!.id);
    const alike = others.slice(0, MAX_ALIKE - 1).map(({ id }) => id);
    return flag ? describe(flag, alike, isDecisive) : [];
  });
}

/** The drawn values, or the reported ones, that nobody has checked yet. */
export async function nextChecks(
  { version }: TruthState,
  source: "sample" | "report",
): Promise<ShownQuestion[]> {
  const flags = await db().flag.findMany({
    where: { versionId: version.id, source, reviews: { none: {} } },
    take: SHOWN,
    orderBy: { cellKey: "asc" },
  });
  const describe = await describer(version);
  return flags.map((flag) => describe(flag));
}
