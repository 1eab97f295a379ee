import { ActionForm } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { listTokens } from "@/lib/accounts/tokens";
import type { Viewer } from "@/lib/accounts/viewer";
import { day } from "@/lib/display";
import { makeToken, removeToken } from "./actions";

export async function Tokens({ viewer }: { viewer: Viewer }) {
  const tokens = await listTokens(viewer);
  return (
    <Section title="API tokens" note="A token acts as you, in the API and in extractbench submit.">
      {tokens.length > 0 && (
        <Table label="API tokens" textColumns={3} head={["Name", "Made", "Action"]}>
          {tokens.map(({ id, name, createdAt }) => (
            <tr key={id}>
              <th scope="row" className="text">
                {name}
              </th>
              <td className="text">{day(createdAt)}</td>
              <td>
                <ActionForm
                  small
                  action={removeToken}
                  fields={{ id }}
                  submit="Revoke"
                  confirm={`Revoke the token “${name}”? Whatever uses it will stop working.`}
                />
              </td>
            </tr>
          ))}
        </Table>
      )}
      <ActionForm action={makeToken} submit="Make a token" working={tokens.map(({ hash }) => hash)}>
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
