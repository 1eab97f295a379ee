import { expect, test } from "vitest";
import { addressOf } from "./headers";

test.each([
  ["2001:db8:1:2:aaaa::1", "2001:db8:1:2::"],
  ["2001:db8:1:2:bbbb::2", "2001:db8:1:2::"],
  ["::ffff:192.0.2.7", "192.0.2.7"],
  ["192.0.2.7", "192.0.2.7"],
])("%s is limited as %s", (remoteAddress, expected) => {
  expect(addressOf({ headers: {}, socket: { remoteAddress } })).toBe(expected);
});
