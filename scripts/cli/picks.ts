// The flags by which a user says where things are in their files.
import { readDateOrder } from "../../lib/formats/benchmark/info";
import type { TruthPicks } from "../../lib/formats/benchmark/types";
import type { Picks } from "../../lib/formats/entries/types";

const text = { type: "string" } as const;

export const ANSWER_FLAGS = { "answer-path": text, "id-key": text, folder: text };

export const TRUTH_FLAGS = {
  "truth-files": text,
  "truth-path": text,
  "truth-id": text,
  "date-order": text,
};

type Values<Flags> = Partial<Record<keyof Flags, string>>;

export const readAnswerFlags = (values: Values<typeof ANSWER_FLAGS>): Picks => ({
  answerPath: values["answer-path"],
  idKey: values["id-key"],
  folder: values.folder,
});

export const readTruthFlags = (values: Values<typeof TRUTH_FLAGS>): TruthPicks => ({
  truthFiles: values["truth-files"],
  truthPath: values["truth-path"],
  truthId: values["truth-id"],
  dateOrder: readDateOrder(values["date-order"], "--date-order"),
});
