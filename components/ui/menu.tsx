"use client";

import { Menu } from "@base-ui/react/menu";
import { Check, ChevronDown } from "lucide-react";
import { useRouter } from "next/navigation";
import { cloneElement, useTransition, type ReactElement, type ReactNode } from "react";
import { Link, LoadingBar } from "./link";
import { useHydrated } from "./use-hydrated";

interface Props {
  button: ReactElement<{ disabled?: boolean }>;
  children: ReactNode;
}

/** Any button, and the menu that it opens. */
export function WithMenu({ button, children }: Props) {
  // Until scripts run it cannot open, and a board's menus would be a tenth of its render.
  if (!useHydrated()) return cloneElement(button, { disabled: true });
  return (
    <Menu.Root>
      <Menu.Trigger render={button} />
      <Menu.Portal>
        <Menu.Positioner sideOffset={6} align="end" collisionPadding={8} className="z-40">
          <Menu.Popup className="popup min-w-44">{children}</Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}

/** A button that opens a menu of `MenuLink`s or other items. */
export function MenuButton({
  label,
  className = "button",
  children,
}: {
  label: ReactNode;
  className?: string;
  children: ReactNode;
}) {
  const button = (
    <button type="button" className={className}>
      <span className="max-w-56 truncate">{label}</span>
      <ChevronDown aria-hidden className="size-3.5 shrink-0 text-soft" />
    </button>
  );
  return <WithMenu button={button}>{children}</WithMenu>;
}

/** With `download`, the name to save a file under. */
export function MenuLink({
  href,
  download,
  children,
}: {
  href: string;
  download?: string;
  children: ReactNode;
}) {
  const link = download ? <a href={href} download={download} /> : <Link href={href} />;
  return (
    <Menu.LinkItem closeOnClick render={link} className="menu-item">
      {children}
    </Menu.LinkItem>
  );
}

export const Tick = ({ shown }: { shown: boolean }) => (
  <Check aria-hidden className={`size-4 shrink-0 ${shown ? "" : "invisible"}`} />
);

export interface Choice {
  label: string;
  href: string;
  chosen: boolean;
  /** Such as a count, at the row's end. */
  detail?: string;
}

/** One choice of several, each a variation of the page's address. The page keeps its scroll. */
export function ChoiceMenu({
  label,
  choices,
  className,
}: {
  label: ReactNode;
  choices: Choice[];
  className?: string;
}) {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const choose = (href: string) => startTransition(() => router.push(href, { scroll: false }));
  return (
    <>
      <MenuButton label={label} className={className}>
        <Menu.RadioGroup value={choices.find(({ chosen }) => chosen)?.href} onValueChange={choose}>
          {choices.map(({ label, href, chosen, detail }) => (
            <Menu.RadioItem key={href} value={href} closeOnClick className="menu-item">
              <Tick shown={chosen} />
              <span className="grow wrap-anywhere">{label}</span>
              {detail && <span className="pl-3 text-xs text-soft tabular-nums">{detail}</span>}
            </Menu.RadioItem>
          ))}
        </Menu.RadioGroup>
      </MenuButton>
      {pending && <LoadingBar />}
    </>
  );
}
