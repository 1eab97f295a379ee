import { Link } from "@/components/ui/link";
import { ChoiceMenu, type Choice } from "@/components/ui/menu";

const MAX_SIDE_BY_SIDE = 4;

/** A few choices stand side by side, and more go into a menu. */
export function Chooser({ label, choices }: { label: string; choices: Choice[] }) {
  if (choices.length < 2) return null;
  if (choices.length > MAX_SIDE_BY_SIDE)
    return (
      <ChoiceMenu label={choices.find(({ chosen }) => chosen)?.label ?? label} choices={choices} />
    );
  return (
    <nav aria-label={label} className="segments">
      {choices.map(({ label, href, chosen, detail }) => (
        <Link key={href} href={href} scroll={false} aria-current={chosen} className="chip">
          {label} {detail && <span className="aside">{detail}</span>}
        </Link>
      ))}
    </nav>
  );
}
