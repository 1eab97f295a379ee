"use client";

import { Menu } from "@base-ui/react/menu";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { MenuButton, Tick } from "@/components/ui/menu";
import { useGo } from "@/components/ui/query-form";
import type { Here } from "@/components/ui/url";
import { count } from "@/lib/display";
import { axisOf } from "@/lib/formats/names/tags";
import type { TagInfo } from "@/lib/leaderboard/scores/catalog";
import { writePool, type Pool } from "@/lib/leaderboard/scores/pools";

export interface AxisChoices {
  axis: string;
  name: string;
  values: TagInfo[];
  /** What the slice in view takes of this axis. */
  chosen?: Pool;
  canPool: boolean;
}

interface ItemsProps extends AxisChoices {
  choose(tag?: string): void;
}

const Value = ({ label, documents, ticked }: TagInfo & { ticked: boolean }) => (
  <>
    <Tick shown={ticked} />
    <span className="grow wrap-anywhere">{label}</span>
    {documents !== null && (
      <span className="pl-3 text-xs text-soft tabular-nums">{count(documents)}</span>
    )}
  </>
);

/** An item that leads on to more of the same menu. */
const Step = ({ label, onClick }: { label: string; onClick(): void }) => (
  <Menu.Item closeOnClick={false} onClick={onClick} className="menu-item">
    <Tick shown={false} />
    <span className="grow">{label}</span>
    <ChevronRight aria-hidden className="size-3.5 text-soft" />
  </Menu.Item>
);

function PoolItems({ name, values, start, choose }: ItemsProps & { start: Pool }) {
  const [named, setNamed] = useState(start.named);
  const { isExcept } = start;
  const isEmpty = !named.length || (isExcept && values.every(({ tag }) => named.includes(tag)));
  return (
    <Menu.Group>
      <Menu.GroupLabel className="aside px-2.5 py-1.5">
        {name}: tick those to {isExcept ? "leave out" : "pool"}
      </Menu.GroupLabel>
      {values.map((value) => (
        <Menu.CheckboxItem
          key={value.tag}
          checked={named.includes(value.tag)}
          onCheckedChange={(checked) =>
            setNamed(checked ? [...named, value.tag] : named.filter((tag) => tag !== value.tag))
          }
          className="menu-item"
        >
          <Value {...value} ticked={named.includes(value.tag)} />
        </Menu.CheckboxItem>
      ))}
      <div className="sticky -bottom-1 bg-paper py-1">
        <Menu.Item
          disabled={isEmpty}
          onClick={() => choose(writePool({ named, isExcept }))}
          className="button button-primary flex cursor-pointer data-disabled:opacity-60"
        >
          {isExcept ? "Show the others" : "Show them together"}
        </Menu.Item>
      </div>
    </Menu.Group>
  );
}

function AxisItems(props: ItemsProps) {
  const { values, chosen, canPool, choose } = props;
  const [pool, setPool] = useState<Pool>();
  if (pool) return <PoolItems {...props} start={pool} />;
  const current = chosen ? writePool(chosen) : "";
  const startPool = (isExcept: boolean) =>
    setPool({ named: chosen?.isExcept === isExcept ? chosen.named : [], isExcept });
  return (
    <>
      {canPool && (
        <>
          <Step label="Several together" onClick={() => startPool(false)} />
          <Step label="All but…" onClick={() => startPool(true)} />
          <Menu.Separator className="my-1 border-t border-rule" />
        </>
      )}
      <Menu.RadioGroup value={current} onValueChange={(tag: string) => choose(tag || undefined)}>
        {[{ tag: "", label: "All", documents: null }, ...values].map((value) => (
          <Menu.RadioItem key={value.tag} value={value.tag} closeOnClick className="menu-item">
            <Value {...value} ticked={value.tag === current} />
          </Menu.RadioItem>
        ))}
      </Menu.RadioGroup>
    </>
  );
}

function Items({
  axes,
  choose,
}: {
  axes: AxisChoices[];
  choose(axis: string, tag?: string): void;
}) {
  const [open, setOpen] = useState(axes.length === 1 ? axes[0] : undefined);
  if (open) return <AxisItems {...open} choose={(tag) => choose(open.axis, tag)} />;
  return axes.map((each) => (
    <Step key={each.axis} label={each.name} onClick={() => setOpen(each)} />
  ));
}

interface Props {
  label: string;
  axes: AxisChoices[];
  /** Those of the slice in view. */
  tags: string[];
  here: Here;
}

/** Takes one value of an axis, or a pool of them. With several axes, it first asks which. */
export function SliceMenu({ label, axes, tags, here }: Props) {
  const { go, loading } = useGo();
  function choose(axis: string, tag?: string) {
    const others = tags.filter((each) => axisOf(each) !== axis);
    go(here, { tag: tag ? [...others, tag] : others });
  }
  return (
    <>
      {/* On a phone the row scrolls, and what narrows the page must be in sight. */}
      <MenuButton
        label={label}
        className={`button ${axes[0]!.chosen ? "border-edge max-sm:order-first" : ""}`}
      >
        <Items axes={axes} choose={choose} />
      </MenuButton>
      {loading}
    </>
  );
}
