import { page } from "@/app/_lib/page";
import { Narrow } from "@/components/account/narrow";
import { GithubButton, SignInForm } from "@/components/account/sign-in-form";
import { Link } from "@/components/ui/link";
import { safeNext, withQuery } from "@/components/ui/url";
import { githubApp } from "@/lib/accounts/auth-options";

export const metadata = { title: "Create an account" };

export default page(async ({ query }) => {
  const next = safeNext(query.next);
  return (
    <Narrow title="Create an account">
      <SignInForm next={next} registers />
      {githubApp() && <GithubButton next={next} />}
      <p>
        Have one already? <Link href={withQuery("/signin", { next })}>Sign in</Link>
      </p>
    </Narrow>
  );
});
