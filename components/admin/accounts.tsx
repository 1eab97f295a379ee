import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/notice";
import { QueryForm } from "@/components/ui/query-form";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { first, type Here } from "@/components/ui/url";
import { day } from "@/lib/display";
import type { User } from "@/lib/store/generated/client";
import { changeAccount, makeResetLink } from "./actions";

const UNVERIFIED = " The email is not verified, so anyone may have registered it.";

export function Accounts({ users, here }: { users: Omit<User, "passwordHash">[]; here: Here }) {
  const search = (
    <QueryForm here={here}>
      <input
        type="search"
        name="q"
        aria-label="Search accounts by email"
        placeholder="Search by email"
        defaultValue={first(here.query.q)}
        className="input text-xs"
      />
    </QueryForm>
  );
  return (
    <Section title="Accounts" note="The newest 50 that match." aside={search}>
      <Table label="Accounts" textColumns={4} head={["Email", "Name", "Joined", "Actions"]}>
        {users.map(({ id, email, emailVerified, name, isAdmin, suspended, createdAt }) => (
          <tr key={id}>
            <th scope="row" className="text">
              {email} {isAdmin && <Badge>admin</Badge>} {suspended && <Badge>suspended</Badge>}{" "}
              {!emailVerified && <Badge>not verified</Badge>}
            </th>
            <td className="text">{name}</td>
            <td className="text whitespace-nowrap">{day(createdAt)}</td>
            <td>
              <div className="flex gap-1.5">
                <ActionForm
                  small
                  action={changeAccount}
                  fields={{ email, user: id, change: suspended ? "reinstate" : "suspend" }}
                  submit={suspended ? "Reinstate" : "Suspend"}
                  confirm={
                    suspended
                      ? undefined
                      : `Suspend ${email}? Their sessions end and their tokens stop.`
                  }
                />
                <ActionForm
                  small
                  action={changeAccount}
                  fields={{ email, user: id, change: isAdmin ? "demote" : "promote" }}
                  submit={isAdmin ? "Remove admin" : "Make admin"}
                  confirm={
                    isAdmin
                      ? `Take the admin role from ${email}? This also voids every unused link.`
                      : `Make ${email} an admin?${emailVerified ? "" : UNVERIFIED}`
                  }
                />
                <ActionForm small action={makeResetLink} fields={{ email }} submit="Reset link" />
                {!emailVerified && (
                  <ActionForm
                    small
                    action={changeAccount}
                    fields={{ email, user: id, change: "verify" }}
                    submit="Verify email"
                    confirm={`Do you know that this account belongs to the owner of ${email}?`}
                  />
                )}
              </div>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
