import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import type { Viewer } from "@/lib/accounts/viewer";
import type { Benchmark } from "@/lib/store/generated/client";
import { Select } from "../ui/field";
import { handOverBenchmark } from "./actions";

/**
 * On the Manage page: the team that a benchmark belongs to, or its owner's way to give it to one.
 */
export function BenchmarkTeam({ viewer, benchmark }: { viewer: Viewer; benchmark: Benchmark }) {
  const { id, teams } = viewer.account!;
  if (benchmark.teamId) {
    const team = teams.find((each) => each.id === benchmark.teamId);
    return (
      <Section title="Team">
        <p>
          This benchmark belongs to{" "}
          {team ? <Link href={`/teams/${team.id}`}>{team.name}</Link> : "a team"}. Everyone in it is
          a maintainer.
        </p>
      </Section>
    );
  }
  if (benchmark.ownerId !== id) return null;
  return (
    <Section
      title="Team"
      note="Give this benchmark and your runs on it to a team, and everyone in the team becomes a maintainer."
    >
      {teams.length ? (
        <ActionForm
          action={handOverBenchmark}
          fields={{ slug: benchmark.slug }}
          submit="Give it to the team"
          confirm="Give this benchmark to the team? It stays with the team if you leave."
        >
          <Select label="Team" name="team" options={teams.map(({ id, name }) => [id, name])} />
        </ActionForm>
      ) : (
        <p>
          <Link href="/account#teams">Make a team</Link> first.
        </p>
      )}
    </Section>
  );
}
