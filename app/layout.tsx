import type { Metadata } from "next";
import localFont from "next/font/local";
import type { ReactNode } from "react";
import { metadataFor } from "@/app/_lib/metadata";
import { viewerOrNobody } from "@/app/_lib/page";
import { currentSite } from "@/app/_lib/site";
import { SiteFooter } from "@/components/site/footer";
import { SiteHeader } from "@/components/site/header";
import { Shell } from "@/components/site/shell";
import { can } from "@/lib/accounts/access";
import { siteUrl } from "@/lib/runtime/site-url";
import "./globals.css";

export const dynamic = "force-dynamic";

const inter = localFont({
  src: "../node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  weight: "100 900",
  variable: "--font-inter",
  // A font that came late would wrap lines anew and move the page, so it waits for the next visit.
  display: "optional",
  fallback: ["Arial"],
});

export async function generateMetadata(): Promise<Metadata> {
  const { name, operator } = await currentSite();
  return {
    metadataBase: new URL(siteUrl()),
    title: { default: name, template: `%s · ${name}` },
    description: "Rankings for schema-guided document extraction, explained down to the cell.",
    publisher: operator || undefined,
    ...(await metadataFor({})),
  };
}

export default async function RootLayout({ children }: { children: ReactNode }) {
  const [viewer, site] = await Promise.all([viewerOrNobody(), currentSite()]);
  const header = (
    <SiteHeader name={site.name} isSignedIn={!!viewer.account} isAdmin={can.administer(viewer)} />
  );
  return (
    <html lang="en" className={inter.variable}>
      <body className="flex min-h-screen flex-col">
        <Shell header={header} footer={<SiteFooter site={site} />}>
          {children}
        </Shell>
      </body>
    </html>
  );
}
