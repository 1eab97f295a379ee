import { isUserError } from "../errors";
import type { ExtractionTask } from "./extractor";
import { Rejected } from "./faults";
import { IN_THIS_PROCESS } from "./file-work";

/** The task with a file that its reader takes, and the mark for its line if that is another. */
export async function fitTask(task: ExtractionTask, taken: string[], files = IN_THIS_PROCESS) {
  const fitted = await files.fitDocument(task, taken).catch((error) => {
    throw isUserError(error) ? new Rejected(`not converted: ${error.message}`) : error;
  });
  const isSame = fitted.extension === task.extension;
  return {
    task: { ...task, ...fitted, pages: fitted.pages ?? task.pages, bytes: fitted.file.length },
    converted: isSame ? undefined : `${task.extension} to ${fitted.extension}`,
  };
}

export function conversionNotes(extension: string, taken: string[]): string[] {
  return taken.includes(extension) ? [] : [`A .${extension} file is converted first`];
}
