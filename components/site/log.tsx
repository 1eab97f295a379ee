import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { ChoiceMenu } from "@/components/ui/menu";
import { Badge } from "@/components/ui/notice";
import { varied, type Here } from "@/components/ui/url";
import { day, longDay } from "@/lib/display";
import { groupBy } from "@/lib/group-by";
import type { Log } from "@/lib/publication/log/read-log";
import { LOG_KINDS, type LogKind } from "@/lib/publication/log/types";

export function LogFilters({ log, here }: { log: Log; here: Here }) {
  const kind = here.query.kind as LogKind | undefined;
  const boards = [undefined, ...log.boards].map((board) => ({
    label: board?.name ?? "All boards",
    href: varied(here, { board: board?.slug }),
    chosen: board === log.board,
  }));
  const present = (Object.keys(LOG_KINDS) as LogKind[]).filter(
    (each) => log.kinds.has(each) || each === kind,
  );
  const kinds = [undefined, ...present].map((each) => ({
    label: each ? LOG_KINDS[each].plural : "All changes",
    href: varied(here, { kind: each }),
    chosen: each === kind,
  }));
  return (
    <div className="flex flex-wrap gap-2 print:hidden">
      <ChoiceMenu label={log.board?.name ?? "All boards"} choices={boards} />
      {(present.length > 1 || kind) && (
        <ChoiceMenu label={kind ? LOG_KINDS[kind].plural : "All changes"} choices={kinds} />
      )}
    </div>
  );
}

export function LogEvents({ log: { events } }: { log: Log }) {
  if (!events.length) return <Empty title="Nothing has changed here yet" level={2} />;
  return (
    <div className="card divide-y divide-rule py-0 sm:py-0">
      {[...groupBy(events, ({ at, month }) => month ?? day(at))].map(([date, some]) => (
        <section key={date} className="gap-x-6 py-4 sm:flex">
          <h2 className="mb-2 w-36 shrink-0 text-sm text-soft">
            <time dateTime={date}>{longDay(date)}</time>
          </h2>
          <ul className="min-w-0 grow space-y-4 wrap-anywhere">
            {some.map(({ id, kind, title, text, path }) => (
              <li key={id} id={id} className="space-y-0.5">
                <p>
                  <Link href={path} className="quiet-link mr-1 font-semibold">
                    {title}
                  </Link>{" "}
                  <Badge tone={kind === "verified" ? "good" : "plain"}>
                    {LOG_KINDS[kind].label}
                  </Badge>
                </p>
                <p className="whitespace-pre-line text-soft">{text}</p>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
