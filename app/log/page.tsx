import { Rss } from "lucide-react";
import { page } from "@/app/_lib/page";
import { LogEvents, LogFilters } from "@/components/site/log";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { withQuery } from "@/components/ui/url";
import { readInput } from "@/lib/input";
import { pagingSchema } from "@/lib/leaderboard/scores/query";
import { LOG_PAGE, logQuerySchema, readLog } from "@/lib/publication/log/read-log";

export const metadata = {
  title: "What changed",
  description: "New entries, updated tables and corrections to the ground truth, newest first.",
};

const querySchema = logQuerySchema.extend({ offset: pagingSchema(LOG_PAGE).shape.offset });

export default page(async ({ query: search }) => {
  const { offset, ...filters } = readInput(querySchema, search);
  const log = await readLog({ ...filters, offset });
  const here = { path: "/log", query: filters };
  const feed = (
    <a href={withQuery("/feed.xml", filters)} className="button">
      <Rss aria-hidden className="size-3.5" /> Follow by feed
    </a>
  );
  return (
    <div className="mx-auto max-w-4xl space-y-4">
      <PageHeader title="What changed" actions={feed}>
        <p>New entries, updated tables and corrections on the public boards, newest first.</p>
      </PageHeader>
      <LogFilters log={log} here={here} />
      <LogEvents log={log} />
      <Pager here={here} offset={offset} limit={LOG_PAGE} total={log.total} noun="changes" />
    </div>
  );
});
