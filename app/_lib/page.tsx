import type { Metadata } from "next";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SignInLink } from "@/components/account/sign-in-link";
import { SignedOut } from "@/components/account/signed-out";
import { Empty } from "@/components/ui/empty";
import { Link } from "@/components/ui/link";
import { withQuery, type Query } from "@/components/ui/url";
import { currentViewer } from "@/lib/accounts/session";
import { sessionHasEnded, type Viewer, VISITOR } from "@/lib/accounts/viewer";
import { explainOrThrow, orElse } from "@/lib/runtime/outage-status";
import { metadataFor, type Description } from "./metadata";

type Params = { slug: string; id: string; domain: string; part: string };

export interface PageProps {
  params: Promise<Params>;
  searchParams: Promise<Query>;
}

export interface PageContext {
  viewer: Viewer;
  params: Params;
  query: Query;
}

async function contextOf({ params, searchParams }: PageProps): Promise<PageContext> {
  return { viewer: await currentViewer(), params: await params, query: await searchParams };
}

/** A page that is given its viewer, and whose coded errors become the right screen. */
export function page(render: (context: PageContext) => Promise<ReactNode>) {
  return async function Page(props: PageProps) {
    let hasEnded = false;
    try {
      const context = await contextOf(props);
      hasEnded = sessionHasEnded(context.viewer);
      const content = await render(context);
      return (
        <>
          {hasEnded && <SignedOut />}
          {content}
        </>
      );
    } catch (error) {
      const explained = explainOrThrow(error);
      if (explained.code === "not_found" && hasEnded)
        return (
          <Empty title="Your session has ended" level={1}>
            <p>
              <SignInLink /> again, if this page is yours.
            </p>
          </Empty>
        );
      if (explained.code === "not_found") notFound();
      return (
        <Empty
          title={
            explained.code === "unavailable"
              ? "The site is unavailable just now"
              : "This view cannot be shown"
          }
          level={1}
        >
          <p>{explained.message}</p>
          <p>
            <Link href="/">Back to the rankings</Link>
          </p>
        </Empty>
      );
    }
  };
}

/** A title and link preview. What the viewer may not see gives none. */
export function metadataOf(describe: (context: PageContext) => Promise<Description>) {
  return (props: PageProps): Promise<Metadata> =>
    orElse(contextOf(props).then(describe).then(metadataFor), {});
}

/** For the layout, which must still be drawn around the page that explains an outage. */
export const viewerOrNobody = () => orElse(currentViewer(), VISITOR);

/** For what is shown to others than the one who asks. Their address still counts for rate limits. */
export const asVisitor = ({ address }: Viewer): Viewer => ({ account: null, address });

export function signedIn({ account }: Viewer, next: string) {
  return account ?? redirect(withQuery("/signin", { next }));
}
