import { Link } from "@/components/ui/link";
import { bylineOf, contactHref, type SiteProfile } from "@/lib/accounts/site-profile";

export function SiteFooter({ site }: { site: SiteProfile }) {
  return (
    <footer id="footer" className="border-t border-rule text-[13px] text-soft print:hidden">
      {/* A phone shows a page's parts in another order, so half a page would move when the rest came. */}
      <link rel="expect" href="#footer" blocking="render" />
      <div className="frame flex flex-wrap items-center justify-between gap-x-8 gap-y-2 py-5">
        <p className="min-w-0 wrap-anywhere">{bylineOf(site)}</p>
        <nav
          aria-label="About this site"
          className="flex flex-wrap gap-x-4 *:py-1 *:hover:underline"
        >
          <Link href="/log">What changed</Link>
          <a href="/feed.xml">Feed</a>
          <Link href="/methods">How scores are made</Link>
          <a href="/api/v1/openapi.json">API</a>
          <Link href="/about">About</Link>
          <Link href="/about#privacy">Privacy</Link>
          {site.contact && <a href={contactHref(site)}>Contact</a>}
        </nav>
      </div>
    </footer>
  );
}
