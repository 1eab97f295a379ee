import type { ReactNode } from "react";
import { can } from "@/lib/accounts/access";
import { policyOf } from "@/lib/accounts/policy";
import type { Viewer } from "@/lib/accounts/viewer";
import { documentsOf, versionInReview, type DocumentInfo } from "@/lib/benchmarks/versions";
import { plural } from "@/lib/display";
import { groupBy } from "@/lib/group-by";
import { readCatalog, searchOffers } from "@/lib/paid-runs/catalog";
import { listSavedKeys, maySpendSiteKey } from "@/lib/paid-runs/keys";
import { listRuns, readTrial } from "@/lib/paid-runs/read";
import { whyUnsendable } from "@/lib/paid-runs/sources";
import type { Benchmark } from "@/lib/store/generated/client";
import { RunForm } from "./run-form";
import { TrialAnswers } from "./trial";

interface Props {
  viewer: Viewer;
  benchmarks: Benchmark[];
  title: string;
  aside?: ReactNode;
}

function unsendableText(documents: DocumentInfo[]): string {
  const byReason = [...groupBy(documents, (each) => whyUnsendable(each) ?? "")];
  const sentences = byReason.map(
    ([reason, { length }]) =>
      reason &&
      `${plural(length, "document has", "documents have")} ${reason}, and cannot be sent.`,
  );
  return sentences.filter(Boolean).join(" ");
}

/** The form that runs systems on one benchmark or on several, with the runs so far. */
export async function RunSystems({ viewer, benchmarks, title, aside }: Props) {
  const { id: accountId, name } = viewer.account!;
  const catalog = await readCatalog();
  const saved = await listSavedKeys(viewer);
  const payees = catalog.providers.map((provider) => {
    const { id, name, recipient, kind, gives } = provider;
    const savedEnding = saved.find((key) => key.provider === id)?.ending ?? null;
    const hasSiteKey = maySpendSiteKey(viewer, provider);
    return { id, name, recipient, kind, gives, savedEnding, hasSiteKey };
  });

  const slugs = benchmarks.map(({ slug }) => slug);
  const runs = await listRuns(viewer, benchmarks);
  const only = benchmarks.length === 1 ? benchmarks[0] : undefined;
  const documents = only ? await documentsOf(await versionInReview(only)) : [];
  const trial = only && (await readTrial(runs));
  const isContest = benchmarks.some((benchmark) => policyOf(benchmark).isContest);
  return (
    <RunForm
      {...{ title, aside, slugs, payees, runs, isContest }}
      key={slugs.join()}
      draftName={`runs of ${accountId} on ${only?.id ?? "several boards"}`}
      featured={searchOffers(catalog, "")}
      suffix={isContest && !can.administer(viewer) ? ` (${name.slice(0, 40)})` : ""}
      documents={documents.flatMap((each) => (whyUnsendable(each) ? [] : each.name))}
      unsendable={unsendableText(documents)}
      instructed={documents.filter(({ instructionsKey }) => instructionsKey).length}
      trial={trial && <TrialAnswers slug={only.slug} trial={trial} />}
    />
  );
}
