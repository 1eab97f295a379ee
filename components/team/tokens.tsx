import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Badge, Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { listTeamTokens } from "@/lib/accounts/teams/tokens";
import type { JoinedTeam, Viewer } from "@/lib/accounts/viewer";
import { day } from "@/lib/display";
import { makeToken, removeToken, resumeToken } from "./actions";

export async function TeamTokens({ viewer, team }: { viewer: Viewer; team: JoinedTeam }) {
  const tokens = await listTeamTokens(viewer, team.id);
  return (
    <Section
      title="API tokens"
      note="For CI. A team's token submits and reads the team's runs, and reaches nothing of its maker's."
    >
      {tokens.some(({ paused }) => paused) && (
        <Notice tone="warn">
          Someone has left the team, so its tokens are paused. An owner can resume one that they
          could not have copied. Replace the others.
        </Notice>
      )}
      <ul aria-label="API tokens" className="divide-y divide-rule/60 empty:hidden">
        {tokens.map(({ id, name, maker, createdAt, paused }) => (
          <li key={id} className="flex flex-wrap items-center justify-between gap-2 py-2">
            <p className="min-w-0 wrap-anywhere">
              <span className="font-medium">{name}</span>{" "}
              <span className="text-soft">
                made by {maker!.name} on {day(createdAt)}
              </span>{" "}
              {paused && <Badge tone="warn">paused</Badge>}
            </p>
            <div className="flex flex-wrap gap-1.5">
              {paused && team.role === "owner" && (
                <ActionForm
                  small
                  action={resumeToken}
                  fields={{ team: team.id, id }}
                  submit="Resume"
                  confirm={`Resume “${name}”? Anyone who kept a copy can then read and change the team's runs.`}
                />
              )}
              <ActionForm
                small
                action={removeToken}
                fields={{ team: team.id, id }}
                submit="Revoke"
                confirm={`Revoke the token “${name}”? Whatever uses it will stop working.`}
              />
            </div>
          </li>
        ))}
      </ul>
      <ActionForm
        action={makeToken}
        fields={{ team: team.id }}
        submit="Make a token"
        working={tokens.map(({ hash }) => hash)}
      >
        <Field
          label="Token name"
          name="name"
          required
          maxLength={60}
          placeholder="CI"
          className="w-64"
        />
      </ActionForm>
    </Section>
  );
}
