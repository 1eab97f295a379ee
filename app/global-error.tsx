"use client";

import ErrorPage from "./error";
import "./globals.css";

/** For when the layout itself fails, as it does while the database is away. */
export default function GlobalError({ error }: { error: Error }) {
  return (
    <html lang="en">
      <body>
        <title>The site had a fault</title>
        <main>
          <ErrorPage error={error} />
        </main>
      </body>
    </html>
  );
}
