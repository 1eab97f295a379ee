import { z } from "zod";
import { SLUG } from "../accounts/access";
import { flag, line } from "../input";

export const slugSchema = z
  .string()
  .regex(SLUG, "must be lower-case letters, digits and hyphens, such as my-invoices");

export const importOptionsSchema = z.object({
  slug: slugSchema,
  name: line(100).optional(),
  hidden: flag.default(false),
  membersOnly: flag.default(false),
  discardReviews: flag
    .optional()
    .describe("Lets the import replace ground truth that was verified or drafted here."),
  replace: flag
    .optional()
    .describe(
      "True lets it change a benchmark that is already at this address in any way, and false in none. Left out, it may only add documents and correct those that are there.",
    ),
});

export type ImportOptions = z.output<typeof importOptionsSchema>;
