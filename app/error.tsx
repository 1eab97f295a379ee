"use client";

import { Empty } from "@/components/ui/empty";

export default function ErrorPage({ error }: { error: Error & { digest?: string } }) {
  return (
    <Empty title="Something went wrong on our side." level={1}>
      <p>
        Nothing that you stored is lost.{" "}
        {error.digest && `If it happens again, give an admin this reference: ${error.digest}.`}
      </p>
      <button type="button" className="button" onClick={() => window.location.reload()}>
        Try again
      </button>
    </Empty>
  );
}
