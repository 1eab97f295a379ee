import { type Action, ActionForm } from "@/components/ui/action-form";
import { NameField } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { day } from "@/lib/display";
import { Badge, Notice } from "../ui/notice";
import { Row, Rows } from "../ui/rows";

interface Props {
  tokens: {
    id: string;
    name: string;
    hash: string;
    createdAt: Date;
    paused?: boolean;
    maker?: { name: string } | null;
  }[];
  note: string;
  make: Action;
  revoke: Action;
  /** For those who may resume a paused one. */
  resume?: Action;
  /** Names the team, if they are a team's. */
  fields?: Record<string, string>;
}

/** An account's API tokens, or a team's. */
export function Tokens({ tokens, note, make, revoke, resume, fields }: Props) {
  return (
    <Section title="API tokens" note={note}>
      {tokens.some(({ paused }) => paused) && (
        <Notice tone="warn">
          Someone has left the team, so its tokens are paused. An owner can resume one that they
          could not have copied. Replace the others.
        </Notice>
      )}
      <Rows label="API tokens">
        {tokens.map(({ id, name, maker, createdAt, paused }) => (
          <Row
            key={id}
            title={
              <>
                {name} {paused && <Badge tone="warn">paused</Badge>}
              </>
            }
            detail={`Made ${maker ? `by ${maker.name} ` : ""}on ${day(createdAt)}`}
            actions={
              <>
                {paused && resume && (
                  <ActionForm
                    small
                    action={resume}
                    fields={{ ...fields, id }}
                    submit="Resume"
                    confirm={`Resume “${name}”? Anyone who kept a copy can then read and change the team's runs.`}
                  />
                )}
                <ActionForm
                  small
                  action={revoke}
                  fields={{ ...fields, id }}
                  submit="Revoke"
                  confirm={`Revoke the token “${name}”? Whatever uses it will stop working.`}
                />
              </>
            }
          />
        ))}
      </Rows>
      <ActionForm
        action={make}
        fields={fields}
        submit="Make a token"
        working={tokens.map(({ hash }) => hash)}
      >
        <NameField label="Token name" maxLength={60} placeholder="CI" className="w-64" />
      </ActionForm>
    </Section>
  );
}
