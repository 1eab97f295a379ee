import { z } from "zod";
import { flag } from "@/lib/input";

export const planQuery = z.object({
  plan: flag
    .optional()
    .describe("Only plans the change. It is then shown at /changes/{id}, and applied from there."),
});

export const askingOf = ({ plan }: z.output<typeof planQuery>) => ({ automatic: !plan });
