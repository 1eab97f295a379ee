"use client";

import { useRef, useState } from "react";
import { submitRun } from "@/components/submission/actions";
import { DetailsFields } from "@/components/submission/details-fields";
import { Problems } from "@/components/submission/problems";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress";
import { upload } from "@/components/ui/upload";
import { count, plural } from "@/lib/display";
import { messageOf } from "@/lib/errors";
import type { Problem } from "@/lib/formats/predictions/types";
import { DropZone } from "./drop-zone";
import type { Picked } from "./dropped-files";

interface Checked {
  id: string;
  matched: number;
  documents: number;
  problems: Problem[];
}

type State = { sent: number; total: number } | { checked: Checked } | { error: string };

function Status({ state }: { state: State }) {
  if ("error" in state) {
    return (
      <Notice tone="bad">
        <p className="whitespace-pre-line">{state.error}</p>
        <p className="text-soft">Nothing was stored. Mend the files and choose them again.</p>
      </Notice>
    );
  }
  if ("sent" in state) {
    const { sent, total } = state;
    return sent < total ? (
      <ProgressBar
        label={`Uploading: ${Math.floor((100 * sent) / total)}%`}
        done={sent}
        total={total}
      />
    ) : (
      <ProgressBar label="Reading the files…" />
    );
  }
  const { matched, documents, problems } = state.checked;
  return (
    <Notice tone={problems.length || matched < documents ? "warn" : "good"}>
      <p role="status">
        <b>
          {count(matched)} of {plural(documents, "document")} matched.
        </b>{" "}
        {matched < documents && "The others will score zero."}{" "}
        {problems.length > 0 && `${plural(problems.length, "problem")}:`}
      </p>
      {problems.length > 0 && <Problems problems={problems} />}
    </Notice>
  );
}

/**
 * Files are uploaded and checked as soon as they are chosen, so every problem is seen before
 * anything is scored.
 */
export function SubmitForm({
  slug,
  largest,
}: {
  slug: string;
  largest: { bytes: number; text: string };
}) {
  const [state, setState] = useState<State>();
  const current = useRef<{ stop: AbortController; checked: Promise<Checked | undefined> }>(
    undefined,
  );

  function onPick(files: Picked[]) {
    if (!files.length) return;
    current.current?.stop.abort();
    const stop = new AbortController();
    const form = new FormData();
    for (const { file, name } of files) form.append("file", file, name);
    const total = files.reduce((sum, { file }) => sum + file.size, 0);
    setState({ sent: 0, total });
    const sending =
      total > largest.bytes
        ? Promise.reject(
            new Error(`These files are past the limit of ${largest.text}. A zip or gzip may fit.`),
          )
        : upload<Checked>(
            `/api/v1/benchmarks/${slug}/uploads`,
            form,
            (sent, all) => setState({ sent, total: all }),
            stop.signal,
          );
    const checked = sending.then(
      (result) => (setState({ checked: result }), result),
      (error: unknown) => void (stop.signal.aborted || setState({ error: messageOf(error) })),
    );
    current.current = { stop, checked };
  }

  async function score(form: FormData): Promise<ActionResult> {
    const checked = await current.current?.checked;
    if (!checked) return { error: "Choose prediction files that can be read first." };
    const seen = state && "checked" in state;
    if (!seen && checked.problems.some(({ warning }) => warning))
      return { error: "Read the warning above, then press the button again to score it as it is." };
    form.set("upload", checked.id);
    return submitRun(form);
  }

  return (
    <div className="space-y-4">
      <DropZone onPick={onPick} />
      {state && <Status state={state} />}
      <ActionForm action={score} submit="Score it" primary>
        <DetailsFields />
        <p className="text-xs text-soft">The result stays private until you press Publish.</p>
      </ActionForm>
    </div>
  );
}
