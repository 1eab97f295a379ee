export type Query = Record<string, string | string[] | undefined>;
export type Changes = Record<string, string | number | boolean | string[] | null | undefined>;

/** A path with a query. Empty values are left out, so later changes can remove earlier keys. */
export function withQuery(path: string, ...queries: Changes[]): string {
  const params = new URLSearchParams();
  for (const [key, values] of Object.entries(Object.assign({}, ...queries) as Changes))
    for (const value of Array.isArray(values) ? values : [values])
      if (value !== null && value !== undefined && value !== "") params.append(key, String(value));
  const search = params.toString().replaceAll("%3A", ":").replaceAll("%2C", ",");
  return search ? `${path}?${search}` : path;
}

/** The page in view and its query, from which links to its variations are made. */
export interface Here {
  path: string;
  query: Query;
}

/** Any change of view starts again from the first page. */
export const varied = ({ path, query }: Here, changes: Changes) =>
  withQuery(path, query, { offset: null }, changes);

export const first = (value: Query[string]) => [value].flat()[0] ?? "";

/** Only a path on this site may be returned to after signing in. */
export function safeNext(value: Query[string]): string {
  return /^\/(?![/\\])[^\s\p{Cc}]*$/u.test(first(value)) ? first(value) : "/";
}
