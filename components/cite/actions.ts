"use server";

import { actForAnyone } from "@/components/ui/act";
import { citeQuerySchema, createCitation } from "@/lib/citations/create";
import { citationPath } from "@/lib/citations/reference";
import { fieldsOf, readInput } from "@/lib/input";

/** `view` is the query of the board's address. */
export async function citeRanking(form: FormData) {
  return actForAnyone(form, async ({ viewer, key }) => {
    const query = readInput(citeQuerySchema, fieldsOf(new URLSearchParams(key("view"))));
    return { redirect: citationPath(await createCitation(viewer, key("slug"), query)) };
  });
}
