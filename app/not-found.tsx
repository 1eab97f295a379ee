import { SignInLink } from "@/components/account/sign-in-link";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";

export default function NotFound() {
  return (
    <Empty title="Nothing is here" level={1}>
      <p>The page does not exist, or it is private.</p>
      <p>
        <SignInLink /> if it is yours, or go <Link href="/">back to the rankings</Link>.
      </p>
    </Empty>
  );
}
