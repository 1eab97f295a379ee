"use client";

import ErrorPage from "./error";
import "./globals.css";

/** For when the layout itself fails. */
export default function GlobalError({ error }: { error: Error }) {
  return (
    <html lang="en">
      <body>
        <title>Something went wrong</title>
        <main>
          <ErrorPage error={error} />
        </main>
      </body>
    </html>
  );
}
