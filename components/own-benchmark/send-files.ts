import type { Picked } from "@/components/submit/dropped-files";
import { upload, UploadError } from "@/components/ui/upload";

const POLL_MS = 400;

export interface Step {
  label: string;
  done?: number;
  total?: number;
}

interface Job {
  status: string;
  step: string;
  done: number;
  total: number;
  error: string | null;
}

/** Posts files to a route that starts an import, and waits until that has ended. */
export async function sendFiles(
  url: string,
  form: FormData,
  files: Picked[],
  onStep: (step: Step) => void,
) {
  for (const { file, name } of files) form.append("file", file, name);
  const started = await upload<{ id: string; slug?: string }>(url, form, (done, total) =>
    onStep({ label: "Uploading…", done, total }),
  );
  for (;;) {
    // The work goes on without this page, so a lost answer is only asked for again.
    const response = await fetch(`/api/v1/imports/${started.id}`).catch(() => undefined);
    if (response?.status === 404) throw new UploadError(401, "Your session has ended.");
    const job = response?.ok ? ((await response.json()) as Job) : undefined;
    if (job?.status === "done") return started;
    if (job?.status === "failed") throw new UploadError(422, job.error!);
    if (job)
      onStep({ label: `${job.step || "Waiting for its turn"}…`, done: job.done, total: job.total });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
