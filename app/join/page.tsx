import { page } from "@/app/_lib/page";
import { acceptLink } from "@/components/account/actions";
import { DeadLink } from "@/components/account/dead-link";
import { Narrow } from "@/components/account/narrow";
import { SignInForm } from "@/components/account/sign-in-form";
import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { first, withQuery } from "@/components/ui/url";
import { findTicket } from "@/lib/accounts/tickets";

export const metadata = { title: "An invitation" };

export default page(async ({ viewer: { account }, query }) => {
  const token = first(query.token);
  const ticket = await findTicket(token, ["admin", "invite"]);
  if (!ticket) return <DeadLink>Ask whoever sent it for a new one.</DeadLink>;
  const next = withQuery("/join", { token });
  return (
    <Narrow
      title={
        ticket.benchmark
          ? `Join ${ticket.benchmark.name} as a ${ticket.role}`
          : "Become this site's admin"
      }
    >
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
