import { setImmediate as later } from "node:timers/promises";
import { expect, test } from "vitest";
import { FileRoom } from "./file-room";

test("files share the room while they fit, and one that is larger goes alone", async () => {
  const room = new FileRoom(10);
  const inside = new Set();
  const seen = [];
  const hold = (bytes) =>
    room.with(bytes, async () => {
      inside.add(bytes);
      await later();
      seen.push([...inside]);
      inside.delete(bytes);
    });
  await Promise.all([4, 5, 30, 1].map(hold));
  expect(seen).toEqual([[4, 5], [5], [30], [1]]);
});
