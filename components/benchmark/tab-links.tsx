import { Link } from "@/components/ui/link";
import type { Tab } from "./tab";

interface Props {
  /** A page that has no address is left out. */
  links: Partial<Record<Tab, unknown>>;
  current: Tab;
  /** For those that are called otherwise here. */
  names?: Partial<Record<Tab, string>>;
  className: string;
}

export function TabLinks({ links, current, names = {}, className }: Props) {
  return (
    <nav aria-label="Benchmark" className={`flex flex-wrap ${className}`}>
      {Object.entries(links).map(
        ([tab, href]) =>
          typeof href === "string" && (
            <Link
              key={tab}
              href={href}
              aria-current={tab === current ? "page" : undefined}
              className="border-b-2 border-transparent py-1 font-medium text-soft hover:text-ink aria-[current]:border-ink aria-[current]:text-ink"
            >
              {names[tab as Tab] ?? tab}
            </Link>
          ),
      )}
    </nav>
  );
}
