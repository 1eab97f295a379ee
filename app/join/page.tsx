import { page } from "@/app/_lib/page";
import { acceptLink } from "@/components/account/actions";
import { DeadLink } from "@/components/account/dead-link";
import { Narrow } from "@/components/account/narrow";
import { SignInForm } from "@/components/account/sign-in-form";
import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { first, withQuery } from "@/components/ui/url";
import { findTicket } from "@/lib/accounts/tickets";
import { withoutMarks } from "@/lib/formats/names/system-names";

export const metadata = { title: "An invitation" };

function titleOf({ team, benchmark, role }: NonNullable<Awaited<ReturnType<typeof findTicket>>>) {
  if (team) return `Join the team ${withoutMarks(team.name)}`;
  return benchmark ? `Join ${benchmark.name} as a ${role}` : "Become this site's admin";
}

export default page(async ({ viewer: { account }, query }) => {
  const token = first(query.token);
  const ticket = await findTicket(token, ["admin", "invite"]);
  if (!ticket) return <DeadLink>Ask whoever sent it for a new one.</DeadLink>;
  const next = withQuery("/join", { token });
  return (
    <Narrow title={titleOf(ticket)}>
      {ticket.team && (
        <p className="text-soft wrap-anywhere">
          {ticket.issuer} invited you. You will see and change the team’s runs, and its members will
          see your name and email. Your own runs stay yours, but on benchmarks with hidden answers
          you share one quota with the team.
        </p>
      )}
      {account ? (
        <ActionForm
          action={acceptLink}
          fields={{ token }}
          submit={`Accept as ${account.email}`}
          primary
        />
      ) : (
        <>
          <p>
            Create an account first, or <Link href={withQuery("/signin", { next })}>sign in</Link>.
          </p>
          <SignInForm next={next} registers />
        </>
      )}
    </Narrow>
  );
});
