import { expect, test } from "vitest";
import { readDate } from "./dates";

// The published scorer's patterns and dateutil read each of these the same way.
test.each([
  "March 5, 2024, Tuesday",
  "Tuesday - 5 March 2024",
  "10:00 AM, 3/5/2024",
  "10am on March 5, 2024",
  "- 3/5/2024",
  "on Mar. 5, 2024",
  "Tuesday Mar. 5, 2024",
  "10:00 AM Mar. 5, 2024",
  "3/5/24 10:00\u202fAM",
  "3/5/24 10:00 PM PT",
  "3/5/24 10.30 am",
  "2024-03-05T100000Z",
  "2024-03-05 10:00 UTC+2",
  "2024-03-05 10:00 -0500 (EST)",
  "2024-03-05 10:00:00.5 PM",
  "March 5, 2024; 10:00",
])("%s is a date", (text) => expect(readDate(text)).toBe("2024-03-05"));

test.each([
  "March  5, 2024",
  "March\u00a05, 2024",
  "5 March, 2024",
  "Tuesday, Mar. 5, 2024",
  "Tue., Mar. 5, 2024",
  "Dated 3/5/2024",
  "(3/5/2024)",
  "3/5/2024 10:00 last",
  "3/5/2024 13:00 PM",
  "3/5/2024 24:00",
  "3/5/2024 EST",
  "2024/3/5",
])("%s is none", (text) => expect(readDate(text)).toBeUndefined());
