"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { ChosenFiles } from "@/components/submit/chosen-files";
import { DropZone } from "@/components/submit/drop-zone";
import { withAdded, type Picked } from "@/components/submit/dropped-files";
import { Sending } from "@/components/submit/sending";
import { UploadFailure } from "@/components/submit/upload-failure";
import { useUpload, type Largest } from "@/components/submit/use-upload";
import { ActionForm, type ActionResult } from "@/components/ui/action-form";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress";
import { withQuery } from "@/components/ui/url";
import { messageOf } from "@/lib/errors";
import type { FilesCheck } from "@/lib/own-benchmarks/check-files";
import { FilesReport } from "./files-report";
import { sendFiles, type Step } from "./send-files";

const SHEET = /[^/]+(?=\.(csv|tsv|xlsx)$)/i;
const AMONG_DOCUMENTS = /(^|\/)(documents|docs|inputs?)\//i;
const MAX_OFFERED = 3;

/** Only its owner can say that a sheet of another name holds the answers. */
function SheetOffer({ files, onChange }: { files: Picked[]; onChange(files: Picked[]): void }) {
  const sheets = files.filter(({ name }) => SHEET.test(name) && !AMONG_DOCUMENTS.test(name));
  if (!sheets.length || sheets.length > MAX_OFFERED) return null;
  if (sheets.some(({ name }) => /(^|\/)(gold|ground.?truth|expected|labels)\.\w+$/i.test(name)))
    return null;
  const asTruth = (sheet: Picked) =>
    files.map((each) =>
      each === sheet ? { ...each, name: each.name.replace(SHEET, "ground_truth") } : each,
    );
  return (
    <Notice>
      <p>Does a sheet hold the right answers? Its first column must name the document.</p>
      {sheets.map((sheet) => (
        <button
          key={sheet.name}
          className="button mr-2 whitespace-normal"
          onClick={() => onChange(asTruth(sheet))}
        >
          Use {sheet.name} as ground truth
        </button>
      ))}
    </Notice>
  );
}

/** Files for a new benchmark or, given its `slug`, more for one that exists. */
export function BringFiles({ slug, largest }: { slug?: string; largest: Largest }) {
  const router = useRouter();
  const checkUrl = withQuery("/api/v1/document-checks", { benchmark: slug });
  const { files, state, send } = useUpload<FilesCheck>(checkUrl, largest);
  const [step, setStep] = useState<Step>();
  const check = state && "checked" in state ? state.checked : undefined;
  const failure = state && "error" in state ? state.error : undefined;

  async function confirm(form: FormData): Promise<ActionResult> {
    try {
      const url = slug ? `/api/v1/benchmarks/${slug}/documents` : "/api/v1/benchmarks";
      const made = await sendFiles(url, form, files, setStep);
      if (made.slug) return { redirect: `/benchmarks/${made.slug}/outputs` };
      send([]);
      router.refresh();
      return {};
    } catch (error) {
      return { error: messageOf(error) };
    } finally {
      setStep(undefined);
    }
  }

  const withSchema = (text: string) =>
    send(withAdded(files, [{ name: "schema.json", file: new File([text], "schema.json") }]));
  const lacksTruth =
    failure?.status === 422 || (check && check.withoutTruth.count === check.documents);
  return (
    <div className="space-y-4">
      <DropZone
        title={
          slug
            ? "Drop more documents, or ground truth, here"
            : "Drop documents, a schema and any ground truth here"
        }
        onPick={(added) => added.length > 0 && send(withAdded(files, added))}
      />
      {files.length > 0 && <ChosenFiles files={files} onChange={send} />}
      {state && "sent" in state && <Sending {...state} />}
      {failure && <UploadFailure error={failure} onRetry={() => send()} />}
      {lacksTruth && <SheetOffer files={files} onChange={send} />}
      {check && (
        <>
          <FilesReport check={check} onSchema={withSchema} />
          <ActionForm action={confirm} submit={slug ? "Add them" : "Make the benchmark"} primary>
            {!slug && (
              <Field
                label="Name"
                name="name"
                required
                maxLength={100}
                placeholder="Supplier invoices"
                className="w-80"
              />
            )}
          </ActionForm>
        </>
      )}
      {step && <ProgressBar {...step} />}
    </div>
  );
}
