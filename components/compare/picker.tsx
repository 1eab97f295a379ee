"use client";

import { Popover } from "@base-ui/react/popover";
import { Plus, Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Link } from "@/components/ui/link";
import { Byline } from "@/components/ui/organisation";
import { varied, withQuery, type Here } from "@/components/ui/url";
import type { Choice, ChoiceGroup } from "@/lib/leaderboard/comparisons/choices";
import { SearchInput } from "../ui/field";

const SHOWN_AT_FIRST = 6;
const MAX_SHOWN = 60;

const hrefWith = (here: Here, { id }: Choice) =>
  varied(here, { ids: [here.query.ids ?? [], id].flat().join(",") });

function matching(choices: Choice[], sought: string): Choice[] {
  const words = sought.toLowerCase().split(/\s+/);
  return choices.filter(({ name, organisation = "", about }) =>
    words.every((word) => `${name} ${organisation} ${about}`.toLowerCase().includes(word)),
  );
}

function SearchBox({
  sought,
  onChange,
  firstHref,
}: {
  sought: string;
  onChange(text: string): void;
  firstHref?: string;
}) {
  const router = useRouter();
  return (
    <label className="relative block">
      <Search aria-hidden className="absolute top-1/2 left-3 size-4 -translate-y-1/2 text-soft" />
      <SearchInput
        label="Search systems"
        value={sought}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={({ key }) =>
          key === "Enter" && sought && firstHref && router.push(firstHref, { scroll: false })
        }
        className="h-10 w-full pl-9"
      />
    </label>
  );
}

function Choices({ choices, here }: { choices: Choice[]; here: Here }) {
  return (
    <ul>
      {choices.map((choice) => (
        <li key={choice.id}>
          <Link
            href={hrefWith(here, choice)}
            className="menu-item py-1.5 hover:bg-wash focus-visible:bg-wash focus-visible:ring-2 focus-visible:ring-accent"
          >
            <Plus aria-hidden className="size-3.5 shrink-0 text-soft" />
            <span className="min-w-0 grow wrap-anywhere">
              <span className="font-medium">{choice.name}</span>{" "}
              <span className="aside block">
                <Byline of={choice} facts={[choice.about]} />
              </span>
            </span>
            <span className="shrink-0 text-[13px] tabular-nums">{choice.detail}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

const NoMatch = () => (
  <p role="status" className="px-2.5 py-2 text-soft">
    No system has this name.
  </p>
);

/** The first choice, from any benchmark, or the second, from that of the first. */
export function Picker({ groups, here }: { groups: ChoiceGroup[]; here: Here }) {
  const [sought, setSought] = useState("");
  const found = groups
    .map((group) => ({ ...group, choices: matching(group.choices, sought) }))
    .filter(({ choices }) => choices.length);
  const isFirst = !here.query.ids;
  const limit = sought || !isFirst ? MAX_SHOWN : SHOWN_AT_FIRST;
  return (
    <div className="space-y-3">
      <SearchBox
        sought={sought}
        onChange={setSought}
        firstHref={found[0] && hrefWith(here, found[0].choices[0]!)}
      />
      {!found.length && <NoMatch />}
      <div className={`grid gap-3 ${isFirst ? "md:grid-cols-2 xl:grid-cols-3" : ""}`}>
        {found.map(({ title, note, choices }, at) => (
          <section key={at} className="card flex flex-col gap-2 px-1.5 sm:px-2.5">
            <div className="px-2.5">
              <h2>{title}</h2>
              <p className="aside">{note}</p>
            </div>
            <div
              className={`grow ${isFirst ? "" : "gap-6 md:columns-2 xl:columns-3 [&_li]:break-inside-avoid"}`}
            >
              <Choices choices={choices.slice(0, limit)} here={here} />
            </div>
            <p className="flex flex-wrap justify-between gap-2 px-2.5 text-[13px] text-soft empty:hidden">
              {isFirst && !sought && (
                <Link
                  className="link"
                  href={withQuery(here.path, {
                    ids: choices
                      .slice(0, 3)
                      .map(({ id }) => id)
                      .join(","),
                  })}
                >
                  Compare the first {choices.length > 2 ? "three" : "two"}
                </Link>
              )}
              {choices.length > limit && <span>Search to find {choices.length - limit} more</span>}
            </p>
          </section>
        ))}
      </div>
    </div>
  );
}

export function AddSystem({ choices, here }: { choices: Choice[]; here: Here }) {
  const [sought, setSought] = useState("");
  const found = matching(choices, sought);
  return (
    <Popover.Root>
      <Popover.Trigger className="button">
        <Plus aria-hidden className="size-4" />
        Add a system
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner sideOffset={6} align="end" collisionPadding={8} className="z-40">
          <Popover.Popup aria-label="Add a system" className="popup w-88 space-y-1 p-2">
            <SearchBox
              sought={sought}
              onChange={setSought}
              firstHref={found[0] && hrefWith(here, found[0])}
            />
            <div className="max-h-80 overflow-y-auto p-0.5">
              {found.length ? (
                <Choices choices={found.slice(0, MAX_SHOWN)} here={here} />
              ) : (
                <NoMatch />
              )}
            </div>
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
