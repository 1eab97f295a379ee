const instances = ((globalThis as Record<symbol, Map<string, unknown> | undefined>)[
  Symbol.for("extractbench")
] ??= new Map());

/**
 * One value a process. The command line and each of the site's bundles hold their own copy of a
 * module.
 */
export function singleton<T>(name: string, make: () => T): T {
  if (!instances.has(name)) instances.set(name, make());
  return instances.get(name) as T;
}

/** Forgets a shared value, and returns it if it had been made. */
export function releaseSingleton<T>(name: string): T | undefined {
  const value = instances.get(name) as T | undefined;
  instances.delete(name);
  return value;
}
