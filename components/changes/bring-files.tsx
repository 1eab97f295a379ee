"use client";

import { useRouter } from "next/navigation";
import { useRef, useState, useTransition, type ReactNode } from "react";
import { ChosenFiles } from "@/components/submit/chosen-files";
import { DropZone } from "@/components/submit/drop-zone";
import { withAdded, type Picked } from "@/components/submit/dropped-files";
import { Sending } from "@/components/submit/sending";
import { UploadFailure } from "@/components/submit/upload-failure";
import { formOf, type Largest } from "@/components/submit/use-upload";
import { upload, type UploadError } from "@/components/ui/upload";
import { withQuery } from "@/components/ui/url";
import { TypedContext, type Typed } from "./files-forms";

interface Props {
  /** The benchmark to add to, if the files are not to make one. */
  slug?: string;
  largest: Largest;
  /** The plan of the files that were last sent, if the address names one. */
  plan: ReactNode;
}

type State = { sent: number; total: number } | { error: UploadError };

/** Every change of the chosen files sends them all, since they are read as a whole. */
export function BringFiles({ slug, largest, plan }: Props) {
  const router = useRouter();
  const [files, setFiles] = useState<Picked[]>([]);
  const [state, setState] = useState<State>();
  const [typed, setTyped] = useState<Typed>({ name: "" });
  const [isShowing, startShowing] = useTransition();
  const sending = useRef<AbortController>(undefined);
  const base = slug ? `/benchmarks/${slug}/documents` : "/benchmarks";
  const show = (change?: string) =>
    startShowing(() =>
      router.replace(withQuery(slug ? base : "/test", { change }), { scroll: false }),
    );

  async function post(picked: Picked[], signal: AbortSignal) {
    const { form, total } = formOf(picked, typed.picks ?? {}, largest);
    setState({ sent: 0, total });
    const onProgress = (sent: number, all: number) => setState({ sent, total: all });
    return upload<{ id: string }>(`/api/v1${base}?plan=true`, form, onProgress, signal);
  }

  function send(picked: Picked[]): void {
    sending.current?.abort();
    const { signal } = (sending.current = new AbortController());
    setFiles(picked);
    if (!picked.length) setTyped({ name: typed.name });
    if (!picked.length) return (setState(undefined), show());
    post(picked, signal).then(
      ({ id }) => (setState(undefined), show(id)),
      (error: UploadError) => signal.aborted || setState({ error }),
    );
  }

  const isIdle = !state && !isShowing;
  return (
    <div className="space-y-4">
      <DropZone
        title={
          slug
            ? "Drop documents, or a sheet of right answers, here"
            : "Drop your documents here, with a list of fields if you have one"
        }
        onPick={(added) => added.length > 0 && send(withAdded(files, added))}
      />
      {files.length > 0 && <ChosenFiles files={files} onChange={send} />}
      {state && "sent" in state && <Sending {...state} />}
      {state && "error" in state && (
        <UploadFailure error={state.error} onRetry={() => send(files)} />
      )}
      {isIdle && <TypedContext value={[typed, setTyped]}>{plan}</TypedContext>}
      {isIdle && !plan && files.length > 0 && (
        <button className="button" onClick={() => send(files)}>
          Read these files again
        </button>
      )}
    </div>
  );
}
