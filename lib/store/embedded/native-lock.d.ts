declare module "fs-native-extensions" {
  /**
   * Takes a lock on an open file, if it is free. It ends when the file is closed or the
   * process dies.
   */
  export function tryLock(descriptor: number, options?: { shared: boolean }): boolean;
}
