import type { ReactNode } from "react";

/** What the table and the JSON Schema box both need. */
export interface EditorProps {
  slug: string;
  /** The id of the set of documents. None if the rules of all of them are edited. */
  set: string | undefined;
  /** The key of its schema as it is stored. */
  from: string;
  isAtStake: boolean;
  /** The plan of what was last sent, if the address names one. */
  plan: ReactNode;
}

/** A server action takes a megabyte, with its form. */
export const MAX_BYTES = 900_000;

export const tableKey = (slug: string, set = "") => `fields ${slug} ${set}`;

export const schemaKey = (slug: string, set = "") => `schema ${slug} ${set}`;

/** What was typed, what it was typed over, and whether a plan has been asked for since. */
export interface Kept<T> {
  value?: T;
  from?: string;
  isPlanned?: boolean;
}

export const NOTHING: Kept<never> = {};

/** Once what was sent has been saved, the stored schema is another, and the edit is over. */
export const typedIn = <T>({ value, from, isPlanned }: Kept<T>, stored: string) =>
  isPlanned && from !== stored ? undefined : value;
