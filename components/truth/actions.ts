"use server";

import { action } from "@/components/ui/act";
import type { Viewer } from "@/lib/accounts/viewer";
import { proposeChange } from "@/lib/changes/propose";
import { compareSystems } from "@/lib/changes/requests";
import { decideAll, skipQuestion, type Saved } from "@/lib/truth/decide";

export const lookForFaults = action(
  async ({ viewer, key }) => void (await compareSystems(viewer, key("slug"))),
);

export const draftTruth = action(async ({ viewer, key }) => {
  await compareSystems(viewer, key("slug"), { drafts: true });
  return { redirect: `/benchmarks/${key("slug")}/truth` };
});

/** Also gives the cells that were decided, by which that can be undone. */
export async function answerQuestion(form: FormData) {
  const saved: Saved[] = [];
  const answer = action(({ viewer, key, json }) =>
    decideAll(viewer, key("slug"), json(), (each) => saved.push(each)),
  );
  return { ...(await answer(form)), saved };
}

export const passOver = action(({ viewer, key, json }) =>
  skipQuestion(viewer, key("slug"), json()),
);

const takeIn = (viewer: Viewer, slug: string) =>
  proposeChange(viewer, slug, { kind: "decisions" }, { automatic: true });

/** The checking page waits for the new scores, and then leads on. */
export const finishChecking = action(async ({ viewer, key }) => {
  await takeIn(viewer, key("slug"));
  return { redirect: `/benchmarks/${key("slug")}/truth?then=choose` };
});

/** It stays on the page, whose address holds the buyer's figures. */
export const takeAnswersIn = action(
  async ({ viewer, key }) => void (await takeIn(viewer, key("slug"))),
);
