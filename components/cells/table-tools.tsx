import { Mark } from "@/components/charts/colour";
import { VERDICT_STYLES } from "@/components/ui/verdict";
import { SearchInput } from "../ui/field";
import type { View } from "./addresses";
import type { TablesState } from "./use-tables";

const FILTERS: Record<NonNullable<View["verdict"]> | "all", string> = {
  all: "All rows",
  faulty: "Only rows with faults",
  disagreement: "Where they disagree",
  correct: "With a correct value",
  wrong: "With a wrong value",
  omitted: "With an omitted value",
  hallucinated: "With a hallucinated value",
};

const LEGEND = [
  ["wrong", "wrong"],
  ["omitted", "missing (omitted)"],
  ["hallucinated", "invented (hallucinated)"],
] as const;

interface Props {
  state: TablesState;
  systems: string[];
  hasFile: boolean;
}

export function TableTools({ state: { view, show, chosen, toFault }, systems, hasFile }: Props) {
  const usual =
    systems.length > 1 ? ["faulty" as const, "disagreement" as const] : ["faulty" as const];
  const filters = new Set([undefined, ...usual, view.verdict]);
  return (
    <div className="space-y-2 text-xs">
      <div className="flex flex-wrap items-center gap-2">
        {systems.length > 0 && (
          <div role="group" aria-label="Which rows to show" className="segments flex-wrap">
            {[...filters].map((verdict) => (
              <button
                key={verdict ?? "all"}
                type="button"
                aria-pressed={view.verdict === verdict}
                className="chip px-2"
                onClick={() => show({ verdict, cell: chosen?.index })}
              >
                {FILTERS[verdict ?? "all"]}
              </button>
            ))}
          </div>
        )}
        {systems.length > 0 && (
          <button
            type="button"
            className="button"
            data-steps
            aria-keyshortcuts="J"
            onClick={() => toFault("next")}
          >
            Next fault{" "}
            <kbd aria-hidden className="aside max-lg:hidden">
              J
            </kbd>
          </button>
        )}
        <SearchInput
          label="Search fields and values"
          maxLength={1000}
          value={view.search}
          onChange={({ target }) => show({ search: target.value })}
          className="w-40 grow"
        />
        {hasFile && (
          <a href="#document" className="button lg:hidden">
            The document
          </a>
        )}
      </div>
      {systems.length > 0 && (
        <p className="flex flex-wrap gap-x-3 gap-y-1 text-soft">
          {systems.length > 1 &&
            systems.map((system, run) => (
              <span key={run}>
                <Mark series={run} />
                {system}
              </span>
            ))}
          {LEGEND.map(([verdict, word]) => (
            <span key={verdict} className={`font-medium ${VERDICT_STYLES[verdict].text}`}>
              <span aria-hidden>{VERDICT_STYLES[verdict].icon}</span> {word}
            </span>
          ))}
          <span>The expected value is {systems.length > 1 ? "above" : "below"} a faulty one.</span>
        </p>
      )}
    </div>
  );
}
