"use server";

import { actionForAnyone } from "@/components/ui/act";
import { citeQuerySchema, createCitation } from "@/lib/citations/create";
import { citationPath } from "@/lib/citations/reference";
import { fieldsOf, readInput } from "@/lib/input";

/** `view` is the query of the board's address. */
export const citeRanking = actionForAnyone(async ({ viewer, key }) => {
  const query = readInput(citeQuerySchema, fieldsOf(new URLSearchParams(key("view"))));
  return { redirect: citationPath(await createCitation(viewer, key("slug"), query)) };
});
