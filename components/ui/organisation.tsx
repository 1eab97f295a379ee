import { BadgeCheck } from "lucide-react";
import { withoutMarks } from "@/lib/formats/names/system-names";

/** An organisation's name. Only one that an admin has verified gets the mark and the colour. */
export function Organisation({ name, verified }: { name: string; verified: boolean }) {
  if (!verified) return withoutMarks(name);
  return (
    <span
      title="An admin has verified that this is the organisation's own team."
      className="rounded-md bg-accent/10 box-decoration-clone px-[0.35em] py-[0.1em] font-medium text-accent"
    >
      <BadgeCheck
        role="img"
        aria-label="Verified organisation:"
        className="mr-[0.25em] inline size-[1.1em] align-[-0.18em]"
      />
      {name}
    </span>
  );
}

interface BylineProps {
  of: { organisation?: string; organisationVerified?: boolean };
  /** Those that are empty are left out. */
  facts: (string | number | false | null)[];
}

/** An organisation, if there is one, and then other facts. */
export function Byline({
  of: { organisation = "", organisationVerified = false },
  facts,
}: BylineProps) {
  const rest = facts.filter(Boolean).join(" · ");
  return (
    <>
      <Organisation name={organisation} verified={organisationVerified} />
      {withoutMarks(organisation) && rest ? ` · ${rest}` : rest}
    </>
  );
}
