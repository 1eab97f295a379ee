import { z } from "zod";
import type { UploadCheck } from "@/lib/formats/predictions/check";
import { line } from "@/lib/input";

export const readingForm = z.object({
  answerPath: line(200)
    .optional()
    .describe("Where the answer lies in each response, such as `result.final`. `$` is the top."),
  idKey: line(200).optional().describe("The key or column that names each record's document."),
  folder: line(500)
    .optional()
    .describe("The one folder or file to read, or the one system of a file that holds several."),
});

const documents = z.number().describe("A count of documents.");

const names = z.array(z.string());

const sampleValue = z.object({
  field: z.string(),
  value: z.string().describe("As JSON."),
  readAs: z.string().nullable().describe("What the rules take it for, if not for itself."),
});

export const uploadCheck = z.object({
  formats: z.array(z.object({ format: z.string(), place: z.string(), documents })),
  nameKeys: names.describe("The keys or columns that named documents."),
  dropped: z.string().nullable().describe("What was dropped from names to make them fit."),
  sample: z.object({ id: z.string(), file: z.string(), values: z.array(sampleValue) }).nullable(),
  passedOver: names.describe("Keys and columns that are not scored."),
  guessedColumns: names.describe("Headings that were taken for a field of another name."),
  choices: z
    .object({ answerPath: names, idKey: names, folder: names })
    .describe("What else each of these fields could be."),
  example: z
    .object({ id: z.string(), file: z.string(), text: z.string() })
    .nullable()
    .describe("The start of the first answer, as it will be scored."),
  keys: z
    .object({ known: z.number(), total: z.number() })
    .describe("The answers' keys at every level, and how many of them the schemas declare."),
  answered: documents,
  broken: documents,
  missing: documents,
  missingIds: names.describe("The first few of them."),
  withCost: documents,
  withEstimate: documents.optional().describe("Documents that state no cost, and get an estimate."),
  pricedOn: z.string().optional().describe("The date of the list prices behind the estimates."),
  withCitations: documents,
  withConfidence: documents,
  withWrappedValues: documents,
  ambiguousPlaces: z
    .array(z.string())
    .describe("Where the answer may be, if that was not decided. Send one as `answerPath`."),
}) satisfies z.ZodType<UploadCheck>;
