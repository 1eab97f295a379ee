import { z } from "zod";
import { line } from "../../input";
import { DATE_ORDERS } from "./info";
import type { TruthPicks } from "./types";

/** The fields of a form or a request by which a user says how ground truth is to be read. */
export const truthPicksSchema = z.object({
  truthFiles: line(500).optional().describe("The folder or file that holds the ground truth."),
  truthPath: line(200).optional().describe("Its key or column in each record."),
  truthId: line(200).optional().describe("The key or column that names each record's document."),
  dateOrder: z.enum(DATE_ORDERS).optional().describe("For fields whose schema does not say."),
}) satisfies z.ZodType<TruthPicks>;
