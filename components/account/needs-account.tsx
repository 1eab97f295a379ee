import { Empty } from "../ui/empty";
import { Link } from "../ui/link";
import { withQuery } from "../ui/url";

export function NeedsAccount({ title, next }: { title: string; next: string }) {
  return (
    <Empty title={title}>
      <p>
        <Link href={withQuery("/register", { next })}>Create an account</Link> or{" "}
        <Link href={withQuery("/signin", { next })}>sign in</Link>.
      </p>
    </Empty>
  );
}
