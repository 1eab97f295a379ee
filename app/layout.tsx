import type { Metadata } from "next";
import type { ReactNode } from "react";
import { viewerOrNobody } from "@/app/_lib/page";
import { SignInLink } from "@/components/account/sign-in-link";
import { Link } from "@/components/ui/link";
import { can } from "@/lib/accounts/access";
import { siteUrl } from "@/lib/site-url";
import "./globals.css";

export const dynamic = "force-dynamic";

const NAME = "ExtractBench Leaderboard";
const WIDTH = "mx-auto w-full max-w-[1760px] px-4 sm:px-6";

export function generateMetadata(): Metadata {
  return {
    metadataBase: new URL(siteUrl()),
    title: { default: NAME, template: `%s · ${NAME}` },
    description: "Rankings for schema-guided document extraction, explained down to the cell.",
    openGraph: { siteName: NAME },
    twitter: { card: "summary_large_image" },
  };
}

export default async function RootLayout({ children }: { children: ReactNode }) {
  const viewer = await viewerOrNobody();
  const links = {
    Benchmarks: "/",
    Methods: "/methods",
    ...(can.administer(viewer) && { Admin: "/admin" }),
    ...(viewer.account && { Account: "/account" }),
  };
  return (
    <html lang="en">
      <body className="flex min-h-screen flex-col">
        <a href="#main" className="button absolute -top-12 left-2 z-50 focus:top-2">
          Skip to the content
        </a>
        <header className="border-b border-rule">
          <div className={`${WIDTH} flex flex-wrap items-center justify-between gap-x-6 py-1`}>
            <Link href="/" className="py-1.5 font-serif text-base font-semibold">
              {NAME}
            </Link>
            <nav aria-label="Site" className="flex gap-4">
              {Object.entries(links).map(([label, href]) => (
                <Link key={href} href={href} className="quiet-link py-1.5">
                  {label}
                </Link>
              ))}
              {!viewer.account && <SignInLink className="quiet-link py-1.5" />}
            </nav>
          </div>
        </header>
        <main id="main" className={`${WIDTH} grow space-y-6 pt-3 pb-12`}>
          {children}
        </main>
        <footer className={`${WIDTH} py-4 text-xs text-soft`}>
          <p>
            PDF and JSON Schema in, JSON and evidence out.{" "}
            <Link href="/methods">How scores are made</Link> ·{" "}
            <a href="/api/v1/openapi.json">API</a>
          </p>
        </footer>
      </body>
    </html>
  );
}
