import { ActionForm } from "@/components/ui/action-form";
import { NameField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Organisation } from "@/components/ui/organisation";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { MAX_TEAMS } from "@/lib/accounts/teams/join";
import type { JoinedTeam } from "@/lib/accounts/viewer";
import { makeTeam } from "./actions";

export function YourTeams({ teams }: { teams: JoinedTeam[] }) {
  return (
    <Section
      id="teams"
      title="Teams"
      note={`A team shares its private runs, systems, benchmarks and API tokens. You can be in up to ${MAX_TEAMS}. To join one, ask its owner for a link.`}
    >
      {teams.length > 0 && (
        <Table label="Teams" textColumns={2} head={["Team", "Your role"]}>
          {teams.map(({ id, name, verified, role }) => (
            <tr key={id}>
              <th scope="row">
                <Link href={`/teams/${id}`} className="link">
                  <Organisation name={name} verified={verified} />
                </Link>
              </th>
              <td className="text">{role}</td>
            </tr>
          ))}
        </Table>
      )}
      {teams.length < MAX_TEAMS && (
        <ActionForm action={makeTeam} submit="Make a team">
          <NameField label="New team" placeholder="Your organisation" className="w-64" />
        </ActionForm>
      )}
    </Section>
  );
}
