import { isLoading } from "./link";
import { withQuery, type Changes } from "./url";

/** Changes the address in place, with no request and no entry in the history. */
export function keepInUrl(changes: Changes): void {
  const { pathname, search } = window.location;
  const params = new URLSearchParams(search);
  const query = Object.fromEntries([...params.keys()].map((key) => [key, params.getAll(key)]));
  // Next takes no notice of a change that carries its own state.
  const state: unknown = isLoading() ? window.history.state : null;
  window.history.replaceState(state, "", withQuery(pathname, query, changes));
}
