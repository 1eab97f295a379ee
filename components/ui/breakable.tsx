/** A path or an id that breaks between its parts and words before it breaks anywhere else. */
export const breakable = (path: string) =>
  path.split(/(?<=[./_])|(?<=[a-z])(?=[A-Z][a-z])/).flatMap((part, at) => [part, <wbr key={at} />]);
