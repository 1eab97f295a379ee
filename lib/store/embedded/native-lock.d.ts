declare module "fs-native-extensions" {
  /**
   * Takes an exclusive lock on an open file, if it is free. It ends when the file is closed or the
   * process dies.
   */
  export function tryLock(descriptor: number): boolean;
}
