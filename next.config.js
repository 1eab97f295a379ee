import { readFileSync } from "node:fs";

const { dependencies } = JSON.parse(readFileSync(new URL("package.json", import.meta.url), "utf8"));
const IN_THE_BROWSER = ["next", "next-auth", "react", "react-dom", "pdfjs-dist"];

/** @type {import("next").NextConfig} */
const config = {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  // One render serves browsers and link previews alike, so the title is always in the head.
  htmlLimitedBots: /./,
  // A kept page has no Link header, so what is to be preloaded is named in its HTML.
  reactMaxHeadersLength: 1,
  // `npm run check` does this, over more than the site.
  typescript: { ignoreBuildErrors: true },
  // The server's bundles then share these with the command line, which starts the site.
  serverExternalPackages: Object.keys(dependencies).filter(
    (name) => !IN_THE_BROWSER.includes(name),
  ),
  // Reviewers may have kept links to the queue's former address.
  redirects: async () => [
    { source: "/benchmarks/:slug/review", destination: "/benchmarks/:slug/truth", permanent: true },
  ],
  experimental: { agentUpgrade: false },
};

export default config;
