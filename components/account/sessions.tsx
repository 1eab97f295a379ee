import { ActionForm } from "@/components/ui/action-form";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { listSessions } from "@/lib/accounts/sessions";
import type { Viewer } from "@/lib/accounts/viewer";
import { minute } from "@/lib/display";
import { removeOtherSessions, removeSession } from "./actions";

export async function Sessions({ viewer }: { viewer: Viewer }) {
  const sessions = await listSessions(viewer);
  return (
    <Section title="Where you are signed in" note="A session lasts 30 days. Times are in UTC.">
      <Table label="Sessions" textColumns={3} head={["Browser", "Last active", "Action"]}>
        {sessions.map(({ id, browser, createdAt, seenAt }) => (
          <tr key={id}>
            <th scope="row">
              {browser}
              <span className="aside block">Signed in {minute(createdAt)}</span>
            </th>

            <td className="text whitespace-nowrap">{minute(seenAt)}</td>
            <td className="text">
              {id === viewer.sessionId ? (
                "This session"
              ) : (
                <ActionForm
                  small
                  action={removeSession}
                  fields={{ id }}
                  submit="End"
                  confirm={`End the session in ${browser}?`}
                />
              )}
            </td>
          </tr>
        ))}
      </Table>
      {sessions.length > 1 && (
        <ActionForm
          action={removeOtherSessions}
          submit="End all other sessions"
          confirm="End every session but this one?"
        />
      )}
    </Section>
  );
}
