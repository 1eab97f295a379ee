"use client";

import { Menu } from "@base-ui/react/menu";
import { useRouter } from "next/navigation";
import { useEffect, useOptimistic, useRef, useTransition } from "react";
import { isLoading, LoadingBar } from "@/components/ui/link";
import { MenuButton, Tick } from "@/components/ui/menu";
import { first, varied, type Here } from "@/components/ui/url";

const TYPING_MS = 200;

export function SearchBox({ here }: { here: Here }) {
  const router = useRouter();
  const box = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const latest = useRef(here);
  useEffect(() => void (latest.current = here));
  const sought = first(here.query.q);
  // It follows the address, as after going back, but never while someone is typing in it.
  useEffect(() => {
    if (document.activeElement !== box.current) box.current!.value = sought;
  }, [sought]);
  useEffect(() => () => clearTimeout(timer.current), []);
  function search(q: string) {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      if (isLoading()) search(q);
      else router.replace(varied(latest.current, { q }), { scroll: false });
    }, TYPING_MS);
  }
  return (
    <input
      ref={box}
      type="search"
      aria-label="Search systems"
      placeholder="Search systems"
      defaultValue={sought}
      maxLength={100}
      onChange={({ target }) => search(target.value)}
      className="input w-40 sm:w-52"
    />
  );
}

export function ColumnsMenu({
  here,
  columns,
}: {
  here: Here;
  columns: { id: string; label: string; chosen: boolean }[];
}) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [chosen, showChosen] = useOptimistic(
    columns.filter((column) => column.chosen).map(({ id }) => id),
  );
  function toggle(id: string) {
    const next = chosen.includes(id) ? chosen.filter((each) => each !== id) : [...chosen, id];
    const sorting = here.query.sort === id && { sort: null, dir: null };
    startTransition(() => {
      showChosen(next);
      router.replace(varied(here, { columns: next.join(",") || "none", ...sorting }), {
        scroll: false,
      });
    });
  }
  return (
    <>
      <MenuButton label="Columns">
        {columns.map(({ id, label }) => (
          <Menu.CheckboxItem
            key={id}
            checked={chosen.includes(id)}
            onCheckedChange={() => toggle(id)}
            className="menu-item"
          >
            <Tick shown={chosen.includes(id)} />
            {label}
          </Menu.CheckboxItem>
        ))}
      </MenuButton>
      {pending && <LoadingBar />}
    </>
  );
}
