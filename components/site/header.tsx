"use client";

import { Braces, MenuIcon } from "lucide-react";
import { usePathname } from "next/navigation";
import { SignInLink } from "@/components/account/sign-in-link";
import { Link } from "@/components/ui/link";
import { MenuLink, WithMenu } from "@/components/ui/menu";

const SECTIONS = [
  { label: "Rankings", href: "/", paths: /^\/($|benchmarks|submissions)/ },
  { label: "All benchmarks", href: "/overview", paths: /^\/(overview|systems)/ },
  { label: "Compare", href: "/compare", paths: /^\/compare/ },
  { label: "Test your documents", href: "/test", paths: /^\/test/ },
  { label: "Methods", href: "/methods", paths: /^\/methods/ },
];

const ITEM =
  "rounded-control px-3 py-1.5 font-medium text-soft hover:text-ink aria-[current]:bg-wash aria-[current]:text-ink";

const MENU_BUTTON = (
  <button type="button" aria-label="Menu" className="button px-2.5 lg:hidden">
    <MenuIcon aria-hidden className="size-4" />
  </button>
);

interface Props {
  name: string;
  isSignedIn: boolean;
  isAdmin: boolean;
}

export function SiteHeader({ name, isSignedIn, isAdmin }: Props) {
  const path = usePathname();
  const board = /^\/benchmarks\/[^/]+/.exec(path)?.[0] ?? "";
  const own = [
    ...(isAdmin ? [{ label: "Admin", href: "/admin", paths: /^\/admin/ }] : []),
    ...(isSignedIn ? [{ label: "Account", href: "/account", paths: /^\/account/ }] : []),
  ];
  const links = (items: typeof SECTIONS) =>
    items.map(({ label, href, paths }) => (
      <Link key={href} href={href} aria-current={paths.test(path) || undefined} className={ITEM}>
        {label}
      </Link>
    ));
  return (
    <header className="border-b border-rule bg-paper print:hidden">
      <div className="frame flex h-14 items-center gap-2">
        <Link
          href="/"
          className="mr-auto flex min-w-0 items-center gap-2.5 text-[15px] font-bold lg:mr-4"
        >
          <Braces
            aria-hidden
            className="size-6.5 shrink-0 rounded-md bg-ink p-1.5 text-paper"
            strokeWidth={3}
          />
          <span className="line-clamp-2 leading-tight wrap-anywhere">{name}</span>
        </Link>
        <nav aria-label="Site" className="hidden grow items-center lg:flex">
          {links(SECTIONS)}
          <span className="grow" />
          {links(own)}
          {!isSignedIn && <SignInLink className={ITEM} />}
        </nav>
        <Link href={`${board}/submit`} className="button button-primary">
          Submit a run
        </Link>
        <WithMenu button={MENU_BUTTON}>
          {[...SECTIONS, ...own].map(({ label, href }) => (
            <MenuLink key={href} href={href}>
              {label}
            </MenuLink>
          ))}
          {!isSignedIn && <MenuLink href="/signin">Sign in</MenuLink>}
        </WithMenu>
      </div>
    </header>
  );
}
