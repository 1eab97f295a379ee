import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { Turns } from "./turns";

/** Asks for a place for each letter, and lists the letters as they are admitted. */
function lineUp(turns, accounts) {
  const admitted = [];
  const releases = [];
  for (const account of accounts)
    void turns.take(account).then((release) => {
      admitted.push(account);
      releases.push(release);
    });
  return {
    order: () => tick().then(() => admitted.join("")),
    releaseOne: () => releases.shift()(),
  };
}

test("a spare place goes only to an account that holds none", async () => {
  expect(await lineUp(new Turns(2, 2), "aaaabbcd").order()).toBe("aabc");
});

test("accounts take turns at a single place", async () => {
  const { order, releaseOne } = lineUp(new Turns(1, 0), "aaabbc");
  while ((await order()).length < 6) releaseOne();
  expect(await order()).toBe("abcaba");
});

test("one who leaves the line takes no place", async () => {
  const turns = new Turns(1, 0);
  const release = await turns.take("a");
  const leaving = new AbortController();
  const left = turns.take("b", leaving.signal);
  const { order } = lineUp(turns, "c");
  leaving.abort(new Error("gone"));
  await expect(left).rejects.toThrow("gone");
  release();
  expect(await order()).toBe("c");
});
