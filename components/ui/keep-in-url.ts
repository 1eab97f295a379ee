import { withQuery, type Changes } from "./url";

/**
 * Changes the address in place, with no request and no entry in the history. Next loads the whole
 * page again if it sees the address change during a refresh. With `unseen`, it is handed its own
 * state and takes no notice; the caller must then repeat the change after each refresh.
 */
export function keepInUrl(changes: Changes, { unseen = false } = {}): void {
  const { pathname, search } = window.location;
  const params = new URLSearchParams(search);
  const query = Object.fromEntries([...params.keys()].map((key) => [key, params.getAll(key)]));
  window.history.replaceState(
    unseen ? window.history.state : null,
    "",
    withQuery(pathname, query, changes),
  );
}
