import { page } from "@/app/_lib/page";
import { Narrow } from "@/components/account/narrow";
import { GithubButton, SignInForm } from "@/components/account/sign-in-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Reminder } from "@/components/ui/reminder";
import { first, safeNext, withQuery } from "@/components/ui/url";
import { githubApp } from "@/lib/accounts/auth-options";

export const metadata = { title: "Sign in" };

const ERRORS = new Map([
  ["taken", "An account with your GitHub email already exists here. Sign in with its password."],
  [
    "unverified",
    "Your GitHub account has no verified email. Verify one there, or create an account here.",
  ],
  ["suspended", "This account is suspended."],
]);

const DONE = new Map([
  ["reset", "Your password is set. Earlier sessions and API tokens have ended."],
  ["deleted", "Your account has been deleted, with its runs and tokens."],
]);

export default page(async ({ query }) => {
  const done = DONE.get(first(query.done));
  const next = safeNext(query.next);
  return (
    <Narrow title="Sign in">
      {query.error && (
        <Notice tone="bad">
          {ERRORS.get(first(query.error)) ?? "Signing in did not work. Please try again."}
        </Notice>
      )}
      {done && <Reminder tone="good">{done}</Reminder>}
      <SignInForm next={next} />
      {githubApp() && <GithubButton next={next} />}
      <p>
        <Link href={withQuery("/register", { next })}>Create an account</Link> ·{" "}
        <Link href="/reset">Forgot your password?</Link>
      </p>
    </Narrow>
  );
});
