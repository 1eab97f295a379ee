import { useRef, useState } from "react";
import type { PickValues } from "@/components/reading/pick-form";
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

interface State<Check> {
  progress?: { sent: number; total: number };
  checked?: Check;
  error?: UploadError;
}

/** Throws if the files are too large to send. */
function formOf(picked: Picked[], picks: PickValues, largest: Largest) {
  const total = picked.reduce((sum, { file }) => sum + file.size, 0);
  if (total > largest.bytes)
    throw new UploadError(
      413,
      `These files are past the limit of ${largest.text}. A zip or gzip may fit.`,
    );
  const form = new FormData();
  for (const [name, value] of Object.entries(picks)) if (value) form.set(name, value);
  for (const { file, name } of picked) form.append("file", file, name);
  return { form, total };
}

/**
 * The chosen files and their check. Every change sends them all, since they are read as a whole.
 */
export function useUpload<Check>(
  url: string,
  largest: Largest,
  onChecked?: (checked: Check) => void,
) {
  const [files, setFiles] = useState<Picked[]>([]);
  const [picks, setPicks] = useState<PickValues>({});
  const [state, setState] = useState<State<Check>>({});
  const current = useRef<{ stop: AbortController; checked: Promise<Check | undefined> }>(undefined);

  async function post(picked: Picked[], chosen: PickValues, signal: AbortSignal): Promise<Check> {
    const { form, total } = formOf(picked, chosen, largest);
    setState({ progress: { sent: 0, total } });
    const onProgress = (sent: number, all: number) => setState({ progress: { sent, total: all } });
    return upload<Check>(url, form, onProgress, signal);
  }

  function send(picked = files, chosen = picks): void {
    current.current?.stop.abort();
    current.current = undefined;
    setFiles(picked);
    setPicks(picked.length ? chosen : {});
    if (!picked.length) return setState({});

    const stop = new AbortController();
    const checked = post(picked, chosen, stop.signal).then(
      (result) => {
        setState({ checked: result });
        onChecked?.(result);
        return result;
      },
      (error: UploadError) => {
        if (!stop.signal.aborted) setState({ error });
        return undefined;
      },
    );
    current.current = { stop, checked };
  }

  return { files, picks, ...state, send, whenChecked: () => current.current?.checked };
}

export type Upload<Check = unknown> = ReturnType<typeof useUpload<Check>>;
