import type { BenchmarkDocument } from "../formats/benchmark/types";
import { groupBy } from "../group-by";
import { SchemaError, schemaFaults, uncheckedPatterns, type RulebookName } from "../scoring";
import { lintConformance, lintWrapping } from "./lint/conformance";
import { lintEvidence, lintRulePaths } from "./lint/evidence";
import { Findings, type Finding } from "./lint/findings";
import { lintKeys } from "./lint/keys";

export interface LintContext {
  rulebook: RulebookName;
  /** That of the document's file, if it has one. */
  extension?: string;
  /** Null when they are unknown, as for a PDF that cannot be read. */
  pages: number | null;
}

function lintGold(
  document: BenchmarkDocument,
  rulebook: RulebookName,
  soundSchema: boolean,
  findings: Findings,
): void {
  try {
    if (lintWrapping(document, findings)) return;
    lintConformance(document, findings);
    lintKeys(document, rulebook, findings);
    lintRulePaths(document, rulebook, findings);
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    // The checks go as far as a faulty schema lets them. Some faults, such as too many branches,
    // show only here.
    if (soundSchema) findings.add("broken schema", "#", error.message);
  }
}

/**
 * The faults in one document's schema, gold and evidence. A document that has no gold yet is not at
 * fault for that.
 */
export function lintDocument(
  document: BenchmarkDocument,
  { rulebook, extension, pages }: LintContext,
): Finding[] {
  const findings = new Findings(document.id);
  const faults = schemaFaults(document.schema, rulebook);
  for (const { path, message } of faults) {
    const cause = message.startsWith("Unknown metric") ? "unknown metric" : "broken schema";
    findings.add(cause, path, message, message);
  }
  for (const { path, pattern } of faults.length ? [] : uncheckedPatterns(document.schema))
    findings.add(
      "unchecked pattern",
      path,
      `The pattern ${pattern} cannot be matched in linear time, so every value passes it. Write it without backreferences or lookaheads.`,
    );
  if (document.unwrappedFrom)
    findings.add(
      "gold unwrapped",
      "",
      `The file has the schema's fields inside "${document.unwrappedFrom}", which the schema lacks. They were taken out of it, and are scored as the schema describes them.`,
    );
  if (document.gold !== null) lintGold(document, rulebook, !faults.length, findings);
  lintEvidence(document.rules, pages, findings);

  if (extension === undefined)
    findings.add(
      "missing PDF",
      "",
      "There is no PDF or other file, so the document cannot be viewed or downloaded.",
    );
  else if (extension === "pdf" && pages === null)
    findings.add("unreadable PDF", "", "The PDF is damaged or protected by a password.");
  return findings.list();
}

/** Findings by cause, the cause that touches most documents first. */
export function groupByCause<T extends { cause: string; document: string }>(findings: T[]) {
  return [...groupBy(findings, ({ cause }) => cause)]
    .map(([cause, each]) => ({
      cause,
      documents: new Set(each.map(({ document }) => document)).size,
      findings: each,
    }))
    .sort((a, b) => b.documents - a.documents);
}
