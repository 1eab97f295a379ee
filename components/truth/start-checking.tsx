"use client";

import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { callAction } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress";
import { draftTruth } from "./actions";

/** Has the systems compared as soon as the page is open. Fetching the page alone changes nothing. */
export function StartChecking({ slug }: { slug: string }) {
  const router = useRouter();
  const [error, setError] = useState<string>();
  useEffect(() => {
    void callAction(draftTruth, { slug }).then(({ error }) =>
      error ? setError(error) : router.refresh(),
    );
  }, [router, slug]);
  if (error) return <Notice tone="bad">{error}</Notice>;
  return (
    <div className="card">
      <ProgressBar label="Finding where the systems differ…" />
    </div>
  );
}
