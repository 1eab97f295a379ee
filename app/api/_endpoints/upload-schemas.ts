import { z } from "zod";
import type { UploadCheck } from "@/lib/formats/predictions/check";
import { line } from "@/lib/input";

export const readingForm = z.object({
  answerPath: line(200)
    .optional()
    .describe("Where the answer lies in each response, such as `result.final`. `$` is the top."),
});

const documents = z.number().describe("A count of documents.");

export const uploadCheck = z.object({
  formats: z.array(z.object({ format: z.string(), place: z.string(), documents })),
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
  withCost: documents,
  withCitations: documents,
  withConfidence: documents,
  withWrappedValues: documents,
  ambiguousPlaces: z
    .array(z.string())
    .describe("Where the answer may be, if that was not decided. Send one as `answerPath`."),
}) satisfies z.ZodType<UploadCheck>;
