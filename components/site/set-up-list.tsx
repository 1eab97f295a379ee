import { Link } from "@/components/ui/link";
import { Reminder } from "@/components/ui/reminder";
import type { SiteProfile } from "@/lib/accounts/site-profile";
import { STARTER } from "@/lib/benchmarks/published/boards";
import type { ListedBoard } from "@/lib/leaderboard/rankings/board-list";
import { setting } from "@/lib/runtime/settings";

/**
 * What the admin of a new site has left to do. It goes once the site has a benchmark of real
 * documents.
 */
export function SetUpList({ boards, site }: { boards: ListedBoard[]; site: SiteProfile }) {
  if (boards.some(({ slug, takesRuns }) => takesRuns && slug !== STARTER)) return null;
  return (
    <Reminder remember="set-up">
      <h2 className="text-sm">Finish setting up this site</h2>
      <ol className="list-decimal space-y-0.5 pl-5">
        <li>
          <Link href="/admin">Install an official benchmark, or import your own.</Link> Until then,
          the boards show only what their authors report.
        </li>
        {boards.some(({ slug }) => slug === STARTER) && (
          <li>
            <Link href={`/benchmarks/${STARTER}/submit`}>Try an upload on Starter</Link>, with the
            sample file that it offers.
          </li>
        )}
        {!site.operator && (
          <li>
            <Link href="/admin#site">Say who runs this site</Link>, and how to reach you.
          </li>
        )}
        {!setting("SMTP_URL") && (
          <li>
            Set <code>SMTP_URL</code>, so that people can verify their email and reset their
            password.
          </li>
        )}
      </ol>
      <p className="aside">Only admins see this list.</p>
    </Reminder>
  );
}
