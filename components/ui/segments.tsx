import { Link } from "./link";
import type { Choice } from "./menu";

/** A few choices side by side, each a link. */
export function Segments({ label, choices }: { label: string; choices: Choice[] }) {
  return (
    <nav aria-label={label} className="segments">
      {choices.map(({ label, href, chosen, detail }) => (
        <Link key={href} href={href} scroll={false} aria-current={chosen} className="chip">
          {label}
          {detail && <span className="aside">{detail}</span>}
        </Link>
      ))}
    </nav>
  );
}
