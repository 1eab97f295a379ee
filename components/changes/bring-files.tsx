"use client";

import { useRouter } from "next/navigation";
import { useState, useTransition, type ReactNode } from "react";
import { type Largest, useUpload } from "@/components/submit/use-upload";
import { withQuery } from "@/components/ui/url";
import { UploadFiles } from "../submit/upload-status";
import { TypedContext, type Typed } from "./files-forms";

interface Props {
  /** The benchmark to add to, if the files are not to make one. */
  slug?: string;
  largest: Largest;
  /** The plan of the files that were last sent, if the address names one. */
  plan: ReactNode;
}

/** Every change of the chosen files sends them all, since they are read as a whole. */
export function BringFiles({ slug, largest, plan }: Props) {
  const router = useRouter();
  const [typed, setTyped] = useState<Typed>({ name: "" });
  const [isShowing, startShowing] = useTransition();
  const base = slug ? `/benchmarks/${slug}/documents` : "/benchmarks";
  const show = (change?: string) =>
    startShowing(() =>
      router.replace(withQuery(slug ? base : "/test", { change }), { scroll: false }),
    );

  const upload = useUpload<{ id: string }>(`/api/v1${base}?plan=true`, largest, ({ id }) =>
    show(id),
  );
  const { files, progress, error } = upload;

  function send(picked = files): void {
    upload.send(picked, typed.picks ?? {});
    if (picked.length) return;
    setTyped({ name: typed.name });
    show();
  }

  const isIdle = !progress && !error && !isShowing;
  return (
    <div className="space-y-4">
      <UploadFiles
        title={
          slug
            ? "Drop documents, or a sheet of right answers, here"
            : "Drop your documents here, with a list of fields if you have one"
        }
        upload={{ ...upload, send }}
      />
      {isIdle && <TypedContext value={[typed, setTyped]}>{plan}</TypedContext>}
      {isIdle && !plan && files.length > 0 && (
        <button className="button" onClick={() => send(files)}>
          Read these files again
        </button>
      )}
    </div>
  );
}
