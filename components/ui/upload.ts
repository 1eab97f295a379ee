import { UNREACHABLE } from "./action-form";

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
        : reject(new Error(request.response?.error?.message ?? UNREACHABLE));
    signal?.addEventListener("abort", () => request.abort());
    request.send(form);
  });
}
