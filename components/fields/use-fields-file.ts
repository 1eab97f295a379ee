import { useState, useTransition } from "react";
import { callAction } from "@/components/ui/action-form";
import type { FieldsInFile } from "@/lib/changes/tasks/fields-in-file";
import { readFile } from "./actions";
import { MAX_BYTES } from "./editor";

/** Sends a file to be read for its fields. */
export function useFieldsFile(slug: string, onRead: (found: FieldsInFile) => void) {
  const [error, setError] = useState<string>();
  const [isReading, startReading] = useTransition();

  function read(file: File) {
    if (file.size > MAX_BYTES)
      return setError(`${file.name} is too large. Its first few rows or records are enough.`);
    startReading(async () => {
      const { error, found } = await callAction(readFile, { slug, file });
      setError(error);
      if (found) onRead(found);
    });
  }
  return { read, error, isReading };
}
