import { useSyncExternalStore } from "react";

const never = () => () => {};

/**
 * False until the page's scripts have taken over, so that a control is not used before it works.
 */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
