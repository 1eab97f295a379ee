import { SESSION_ENDED } from "./session-ended";

/** A request that failed. Its status is 0 if the site never answered. */
export class UploadError extends Error {
  constructor(
    readonly status: number,
    message: string,
    /** Values of the form's fields that may mend it. */
    readonly choices?: Partial<Record<string, string[]>>,
  ) {
    super(message);
  }
}

function errorOf({ status, response }: XMLHttpRequest): UploadError {
  if (status === 0)
    return new UploadError(
      status,
      "The upload did not arrive. The connection was lost, or a file changed after it was chosen.",
    );
  if (status === 401) return new UploadError(status, SESSION_ENDED);
  // A proxy in front of the site answers in its own words, which are not JSON.
  const otherwise =
    status === 413 ? "The upload is too large for this site." : "Something went wrong on our side.";
  return new UploadError(status, response?.error?.message ?? otherwise, response?.error?.choices);
}

/** Posts a form to the API. Unlike fetch, XMLHttpRequest reports how much has been sent. */
export function upload<T>(
  url: string,
  form: FormData,
  onProgress: (sent: number, total: number) => void,
  signal?: AbortSignal,
): Promise<T> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded, total);
    request.onloadend = () =>
      request.status >= 200 && request.status < 300
        ? resolve(request.response as T)
        : reject(errorOf(request));
    signal?.addEventListener("abort", () => request.abort());
    request.send(form);
  });
}
