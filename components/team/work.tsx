import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import type { JoinedTeam, Viewer } from "@/lib/accounts/viewer";
import { plural } from "@/lib/display";
import { movableSystems } from "@/lib/submissions/teams/move";
import { teamWork } from "@/lib/submissions/teams/work";
import { Select } from "../ui/field";
import { handOverSystem } from "./actions";

function Item({ href, name, note }: { href: string; name: string; note: string }) {
  return (
    <li className="flex items-baseline justify-between gap-4 py-2">
      <Link href={href} className="link min-w-0 wrap-anywhere">
        {name}
      </Link>
      <span className="shrink-0 text-soft">{note}</span>
    </li>
  );
}

export async function TeamWork({ viewer, team }: { viewer: Viewer; team: JoinedTeam }) {
  const { systems, benchmarks } = await teamWork(viewer, team.id);
  const movable = await movableSystems(viewer, team.id);
  if (!systems.length && !benchmarks.length && !movable.length) return null;
  return (
    <Section title={benchmarks.length ? "Systems and benchmarks" : "Systems"}>
      <ul aria-label="The team's work" className="divide-y divide-rule/60 empty:hidden">
        {systems.map(({ slug, name, _count }) => (
          <Item
            key={slug}
            href={`/systems/${slug}`}
            name={name}
            note={plural(_count.submissions, "run")}
          />
        ))}
        {benchmarks.map(({ slug, name }) => (
          <Item
            key={`benchmark ${slug}`}
            href={`/benchmarks/${slug}`}
            name={name}
            note="benchmark"
          />
        ))}
      </ul>
      {movable.length > 0 && (
        <ActionForm
          action={handOverSystem}
          fields={{ team: team.id }}
          submit="Move it to the team"
          confirm={`Give this system and its runs to ${team.name}? They stay with the team if you leave.`}
        >
          <Select
            label="A system of your own"
            name="system"
            options={movable.map(({ id, name }) => [id, name])}
          />
        </ActionForm>
      )}
    </Section>
  );
}
