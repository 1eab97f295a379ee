"use client";

import { useState } from "react";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import { Checkbox, Field } from "@/components/ui/field";
import { ProgressBar } from "@/components/ui/progress";
import { upload } from "@/components/ui/upload";
import { messageOf } from "@/lib/errors";
import { generateBenchmark, installBenchmark } from "./actions";

function Identity({ hides = true }: { hides?: boolean }) {
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <Field
          label="Address"
          name="slug"
          required
          pattern="[a-z0-9][a-z0-9\-]*"
          maxLength={60}
          placeholder="my-invoices"
        />
        <Field label="Name" name="name" maxLength={100} />
      </div>
      <input type="hidden" name="replace" value="false" />
      {hides && <Checkbox label="Hide the answers, for good" name="hidden" />}
      <Checkbox label="Members only" name="membersOnly" />
      <Checkbox
        label="Discard reviews, if it replaces reviewed ground truth"
        name="discardReviews"
      />
    </>
  );
}

export function ImportForms() {
  const [progress, setProgress] = useState<[number, number]>();
  const send = (form: FormData): Promise<ActionResult> =>
    upload("/api/v1/imports", form, (...sent) => setProgress(sent))
      .then(
        () => ({}),
        (error: unknown) => ({ error: messageOf(error) }),
      )
      .finally(() => setProgress(undefined));
  return (
    <div className="grid gap-8 lg:grid-cols-3">
      <ActionForm action={send} submit="Upload and import">
        <h3>From a zip</h3>
        <Field label="Zip file" name="file" type="file" required />
        <Identity />
        {progress && <ProgressBar label="Uploading" done={progress[0]} total={progress[1]} />}
      </ActionForm>
      <ActionForm action={installBenchmark} submit="Download and import">
        <h3>From Hugging Face or GitHub</h3>
        <Field
          label="Source"
          name="source"
          required
          placeholder="hf:owner/name or github:owner/name"
        />
        <Identity />
      </ActionForm>
      <ActionForm action={generateBenchmark} submit="Generate">
        <h3>From a secret seed, with hidden answers</h3>
        <Field
          label="Documents"
          name="documents"
          type="number"
          min={1}
          max={2000}
          defaultValue={80}
        />
        <Identity hides={false} />
      </ActionForm>
    </div>
  );
}
