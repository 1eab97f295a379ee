import type { Metadata } from "next";
import localFont from "next/font/local";
import type { ReactNode } from "react";
import { viewerOrNobody } from "@/app/_lib/page";
import { SiteHeader } from "@/components/site/header";
import { Link } from "@/components/ui/link";
import { can } from "@/lib/accounts/access";
import { siteUrl } from "@/lib/site-url";
import "./globals.css";

export const dynamic = "force-dynamic";

const NAME = "ExtractBench";

const inter = localFont({
  src: "../node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  weight: "100 900",
  variable: "--font-inter",
});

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
  return (
    <html lang="en" className={inter.variable}>
      <body className="flex min-h-screen flex-col">
        <a href="#main" className="button absolute -top-12 left-2 z-50 focus:top-2 print:hidden">
          Skip to the content
        </a>
        <SiteHeader isSignedIn={!!viewer.account} isAdmin={can.administer(viewer)} />
        <main id="main" className="frame grow space-y-4 pt-5 pb-12">
          {children}
        </main>
        <footer className="frame py-6 text-xs text-soft print:hidden">
          <p>
            A document and a JSON Schema in, JSON and evidence out.{" "}
            <Link href="/methods">How scores are made</Link> ·{" "}
            <a href="/api/v1/openapi.json">API</a>
          </p>
        </footer>
      </body>
    </html>
  );
}
