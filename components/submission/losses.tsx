import { ArrowRight } from "lucide-react";
import { searchFor } from "@/components/cells/field-link";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { withQuery } from "@/components/ui/url";
import { count, inPoints, plural } from "@/lib/display";
import type { Loss } from "@/lib/leaderboard/runs/losses";
import type { CellsPage } from "./diagnosis";
import { failureText } from "./trouble";

const SHOWN = 3;

function Title({ loss: { kind, name, documents } }: { loss: Loss }) {
  const list = name ? <code>{name}</code> : "the list";
  if (kind === "field") return <code>{name || "The whole answer"}</code>;
  if (kind === "short list") return <>Records missing from {list}</>;
  if (kind === "long list") return <>Extra records in {list}</>;
  const what = {
    unattempted: "not attempted",
    late: "over the time limit",
    failed: "with no usable answer",
  };
  return `${plural(documents, "document")} ${what[kind]}`;
}

function extentOf(loss: Loss): string {
  const { kind, name, documents } = loss;
  if (kind === "unattempted")
    return "Each scores zero. The points are what perfect answers would earn.";
  if (kind === "late")
    return "Each scores zero. The points are what perfect answers in time would earn.";
  if (kind === "failed")
    return `${failureText(name)}. The points are what perfect answers would earn.`;
  const verdicts = (["wrong", "omitted", "hallucinated"] as const).filter((each) => loss[each]);
  const parts = verdicts.map((verdict) => `${count(loss[verdict])} ${verdict}`);
  const isOne = loss.wrong + loss.omitted + loss.hallucinated === 1;
  return `${new Intl.ListFormat("en").format(parts)} ${isOne ? "value" : "values"}, in ${plural(documents, "document")}.`;
}

function linkOf({ kind, name, worstIn, documents }: Loss, to: CellsPage) {
  if (kind === "unattempted") return { href: "#unattempted", label: "See which" };
  const views = {
    field: { verdict: "faulty", search: searchFor(name) },
    "short list": { verdict: "omitted", search: searchFor(`${name}[]`) },
    "long list": { verdict: "hallucinated", search: searchFor(`${name}[]`) },
    late: {},
    failed: {},
  };
  return {
    href: withQuery(to.path, to.query, { id: worstIn }, views[kind]),
    label: documents > 1 ? "See the worst case" : "See the cells",
  };
}

export function Losses({ losses, to }: { losses: Loss[]; to: CellsPage }) {
  if (!losses.length) return null;
  return (
    <Section
      title="What costs it most"
      note="The points that its accuracy would gain if that one thing were right."
    >
      <ol className="grid gap-2 md:auto-cols-fr md:grid-flow-col md:gap-3">
        {losses.slice(0, SHOWN).map((loss) => {
          const { href, label } = linkOf(loss, to);
          // Only a plain link to a place inside a fold opens the fold.
          const Anchor = href.startsWith("#") ? "a" : Link;
          const gain = inPoints(loss.gain);
          return (
            <li
              key={`${loss.kind} ${loss.name}`}
              className="flex min-w-0 flex-col gap-1 rounded-control bg-wash p-3.5"
            >
              <p>
                <span className="text-xl font-bold tracking-tight">
                  {gain === "0.0" ? "Under 0.1" : `+${gain}`}
                </span>{" "}
                <span className="text-xs text-soft">points</span>
              </p>
              <h3 className="wrap-anywhere">
                <Title loss={loss} />
              </h3>
              <p className="grow text-[13px] text-soft">{extentOf(loss)}</p>
              <Anchor
                href={href}
                className="link inline-flex min-h-6 items-center gap-1 self-start font-medium"
              >
                {label} <ArrowRight aria-hidden className="size-3.5" />
              </Anchor>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
