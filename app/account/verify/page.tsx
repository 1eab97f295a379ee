import { page, signedIn } from "@/app/_lib/page";
import { confirmEmail } from "@/components/account/actions";
import { DeadLink } from "@/components/account/dead-link";
import { Narrow } from "@/components/account/narrow";
import { ActionForm } from "@/components/ui/action-form";
import { Link } from "@/components/ui/link";
import { first, withQuery } from "@/components/ui/url";
import { findTicket } from "@/lib/accounts/tickets";

export const metadata = { title: "Verify your email" };

export default page(async ({ viewer, query }) => {
  const token = first(query.token);
  const ticket = await findTicket(token, ["verify"]);
  if (!ticket)
    return (
      <DeadLink>
        <Link href="/account">Your account page</Link> shows whether your email is verified, and can
        send a new link.
      </DeadLink>
    );
  const { id, email } = signedIn(viewer, withQuery("/account/verify", { token }));
  return (
    <Narrow title="Verify your email">
      {ticket.userId === id ? (
        <ActionForm action={confirmEmail} fields={{ token }} submit={`Verify ${email}`} primary />
      ) : (
        <p>
          You are signed in as {email}, and this link is for another account. Sign out, then open it
          again.
        </p>
      )}
    </Narrow>
  );
});
