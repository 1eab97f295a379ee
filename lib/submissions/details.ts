import { z } from "zod";
import { flag, line, link, optionalNumber, paragraphs, requiredLine } from "../input";
import { stampOf } from "../stamp";
import type { Submission } from "../store/generated/client";

/** What a submitter says about a run. */
export const detailsSchema = z.object({
  system: requiredLine(100).describe("The system's name on the board."),
  organisation: line(100).optional(),
  category: line(50).optional(),
  link: link.optional(),
  notes: paragraphs(4000).optional(),
  label: line(60).optional().describe("Tells the run from the system's others."),
  commit: line(64).optional().describe("The revision of the code that made the run."),
  repeatGroup: line(60)
    .optional()
    .describe(
      "The system's runs that share this name are repeats of one configuration. They are published together, and the board shows their mean.",
    ),
  totalCost: optionalNumber(z.number("must be a number of dollars").min(0).max(1e9))
    .optional()
    .describe("Dollars for the whole run, if under 90% of its documents state a cost."),
  pagePrice: optionalNumber(z.number("must be a number of dollars").min(0).max(1e6))
    .optional()
    .describe("Dollars a page, in place of any other cost."),
  sharesAnswers: flag
    .optional()
    .describe("Lets reviewers use the run to audit the ground truth even while it is private."),
});

export const submissionSchema = detailsSchema.extend({
  publish: flag.default(false).describe("Publishes it as soon as it is scored."),
  keepEarlier: flag
    .optional()
    .describe(
      "On your own benchmark, whether the system keeps its earlier answers to the documents that these files leave out. By default it does if they are all for other documents.",
    ),
  team: line(100)
    .optional()
    .describe("The name or id of the team of yours that is to own the run."),
});

/** What an admin vouches for in verifying a run. */
export const CLAIMS = [
  "system",
  "organisation",
  "category",
  "totalCost",
  "pagePrice",
  "link",
] as const;

const DETAILS = Object.keys(detailsSchema.shape) as (keyof typeof detailsSchema.shape)[];

export const detailsStamp = (submission: Submission) =>
  stampOf(DETAILS.map((key) => submission[key]));

export const moderationStamp = (submission: Submission) =>
  stampOf([submission.visibility, ...CLAIMS.map((key) => submission[key])]);

export const STAYS_PRIVATE =
  "A combination stays private. It cannot be ranked, join a group of repeats or have a say on the ground truth.";
