import { useRef, useState } from "react";
import { upload, UploadError } from "@/components/ui/upload";
import type { UploadCheck } from "@/lib/formats/predictions/check";
import type { Problem } from "@/lib/formats/predictions/types";
import type { Picked } from "./dropped-files";

export interface Checked {
  id: string;
  matched: number;
  documents: number;
  check: UploadCheck;
  problems: Problem[];
}

export interface Largest {
  bytes: number;
  text: string;
}

type State<Check> = { sent: number; total: number } | { checked: Check } | { error: UploadError };

/**
 * The chosen files and their check. Every change sends them all, since they are read as a whole.
 */
export function useUpload<Check>(url: string, largest: Largest) {
  const [files, setFiles] = useState<Picked[]>([]);
  const [answerPath, setAnswerPath] = useState("");
  const [state, setState] = useState<State<Check>>();
  const current = useRef<{ stop: AbortController; checked: Promise<Check | undefined> }>(undefined);

  async function post(picked: Picked[], path: string, signal: AbortSignal): Promise<Check> {
    const total = picked.reduce((sum, { file }) => sum + file.size, 0);
    if (total > largest.bytes)
      throw new UploadError(
        413,
        `These files are past the limit of ${largest.text}. A zip or gzip may fit.`,
      );
    const form = new FormData();
    if (path) form.set("answerPath", path);
    for (const { file, name } of picked) form.append("file", file, name);
    setState({ sent: 0, total });
    const onProgress = (sent: number, all: number) => setState({ sent, total: all });
    return upload<Check>(url, form, onProgress, signal);
  }

  function send(picked = files, path = answerPath): void {
    current.current?.stop.abort();
    current.current = undefined;
    setFiles(picked);
    setAnswerPath(picked.length ? path : "");
    if (!picked.length) return setState(undefined);

    const stop = new AbortController();
    const checked = post(picked, path, stop.signal).then(
      (result) => {
        setState({ checked: result });
        return result;
      },
      (error: UploadError) => {
        if (!stop.signal.aborted) setState({ error });
        return undefined;
      },
    );
    current.current = { stop, checked };
  }

  return { files, answerPath, state, send, whenChecked: () => current.current?.checked };
}
