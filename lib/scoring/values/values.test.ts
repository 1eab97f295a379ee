import { describe, expect, it } from "vitest";
import { AMBIGUOUS } from "./ambiguous";
import { dateOrderIn, readDay } from "./date";
import { readMoment } from "./moment";
import { decimalMarksIn, readNumber } from "./number";
import { readTime } from "./time";

describe("readNumber", () => {
  it.each([
    ["$7,190.26", 7190.26],
    ["($412.50)", -412.5],
    ["$(412.50)", -412.5],
    ["-$5", -5],
    ["$-5", -5],
    ["12.50-", -12.5],
    ["−3,5", -3.5],
    ["1.234,50 €", 1234.5],
    ["1\u202f234,50 zł", 1234.5],
    ["CHF 1'234.50", 1234.5],
    ["Fr. 12.–", 12],
    ["1.299,00", 1299],
    ["12,- Kč", 12],
    ["RM 14.20", 14.2],
    ["Rp1.250.000", 1250000],
    ["Rs.500/-", 500],
    ["₹1,23,456.00", 123456],
    ["$.50", 0.5],
    ["US $5", 5],
    ["$5.00 CAD", 5],
    ["KWD 12.5", 12.5],
    ["△500円", -500],
    ["１２３", 123],
    ["\u200f١٢٫٥", 12.5],
    ["0,125", 0.125],
    ["1.5e3", 1500],
    ["12345678901234567890.00", 12345678901234567890n],
  ])("reads %s", (text, number) => expect(readNumber(text)).toBe(number));

  it.each(
    "12 million|4k|$4M|12 MIO|12%|50¢|INV123|R-12|1-5|1 2|1,2,3|1.2.3|(5|--5|~40|10²|1½|$|1e999|2024 100"
      .split("|")
      .concat(""),
  )("does not read %j", (text) => expect(readNumber(text)).toBeUndefined());

  it("is told which mark is usual where a text has two readings", () => {
    expect(readNumber("1,250")).toBe(AMBIGUOUS);
    expect([readNumber("1,250", "."), readNumber("1.250", ".")]).toEqual([1250, 1.25]);
    expect([readNumber("1,250", ","), readNumber("1.250", ",")]).toEqual([1.25, 1250]);
    expect(readNumber("12.5", ",")).toBe(12.5);
  });

  it("finds the marks that texts show", () => {
    expect(decimalMarksIn(["1,250", "7", "n/a"])).toEqual([]);
    expect(decimalMarksIn(["1,250", "3,5 €"])).toEqual([","]);
    expect(decimalMarksIn(["Rp 169.000", "€1.459"])).toEqual([","]);
    expect(decimalMarksIn(["1.250.000", "2.5"])).toEqual([".", ","]);
  });
});

describe("readDay", () => {
  it.each(
    `2023-03-27|2023/3/27|2023. 3. 27.|20230327|27/03/2023|3/27/23|27.03.23|27. 3. 2023|27-Mar-23
    |27MAR23|27MAR2023|Mar-27-2023|March 27th, 2023|Mar. 27, '23|Monday, March 27, 2023|on March 27, 2023
    |the 27th day of March, 2023|27. März 2023|Montag, den 27. März 2023|le 27 mars 2023
    |27 de marzo de 2023|27 de março de 2023|27 maart 2023|27 marca 2023 r.|27 марта 2023 г.
    |2023. március 27.|27 Mart 2023|27 Maret 2023|27 במרץ 2023|٢٧ مارس ٢٠٢٣|ngày 27 tháng 3 năm 2023
    |27.Mart.2023|ma 27 mrt. 2023|27 марта 2023г., понедельник|27 มีนาคม 2566|27/03/2566
    |2023年3月27日(月)|令和5年3月27日|2023년 3월 27일|2023-03-27 00:00:00|3/27/2023 12:00:00 AM`.split(
      /\s*\|/,
    ),
  )("reads %s", (text) => expect(readDay(text)).toBe("2023-03-27"));

  it.each([
    "31/02/2023",
    "13/13/2023",
    "27 Quay 2023",
    "March 2023",
    "Due 27/03/2023",
    "2023-03-27 09:45",
  ])("does not read %s", (text) => expect(readDay(text)).toBeUndefined());

  it("is told which order is usual where a text has two readings", () => {
    expect(readDay("03/04/2024")).toBe(AMBIGUOUS);
    expect(readDay("03/03/2024")).toBe("2024-03-03");
    expect(readDay("03/04/2024", "day first")).toBe("2024-04-03");
    expect(readDay("03/25/2024", "day first")).toBe("2024-03-25");
    expect(readDay("03.04.2024")).toBe("2024-04-03");
    expect(readDay("03.04.2024", "month first")).toBe("2024-03-04");
  });

  it("finds the order that texts show", () => {
    expect(dateOrderIn(["03/04/2024", "2024-06-27"])).toBeUndefined();
    expect(dateOrderIn(["03/04/2024", "27/06/23 09:45"])).toBe("day first");
    expect(dateOrderIn(["03.04.2024"])).toBe("day first");
    expect(dateOrderIn(["03.04.2024", "03.25.2024"])).toBe("month first");
    expect(dateOrderIn(["06/27/2023", "27/06/2023"])).toBeUndefined();
  });
});

describe("readTime", () => {
  it.each(
    "15:40|15:40:00.000|3:40 PM|3.40p.m.|15:40 PM|15h40|15.40 Uhr|午後3時40分|오후 3:40".split("|"),
  )("reads %s", (text) => expect(readTime(text)).toEqual({ clock: "15:40:00" }));

  it("reads the ends of the day, and zones", () => {
    expect(readTime("12 AM")).toEqual({ clock: "00:00:00" });
    expect(readTime("12 noon EST")).toEqual({ clock: "12:00:00", zone: -300 });
    expect(readTime("09:45:10.50+05:30")).toEqual({ clock: "09:45:10.5", zone: 330 });
    expect(readTime("9:45 GMT-3")).toEqual({ clock: "09:45:00", zone: -180 });
    expect(readTime("9:45 CST")).toEqual({ clock: "09:45:00", zone: "CST" });
  });

  it.each(["15.40", "24:30", "1:5", "1:02.35", "13 AM", "09:00-12:00", "3"])(
    "does not read %s",
    (text) => expect(readTime(text)).toBeUndefined(),
  );
});

describe("readMoment", () => {
  it.each([
    "2023-06-27T15:40:00",
    "27/06/2023 3:40 PM",
    "June 27, 2023 at 3:40 pm",
    "3:40 PM on Tuesday, June 27, 2023",
    "27. Juni 2023 um 15:40 Uhr",
    "2023年6月27日15時40分",
    "2023年6月27日(火) 15時40分",
    "Tue Jun 27 15:40:00 2023",
    "27.06.2023 klo 15.40",
    "27 июня 2023 г. в 15:40",
  ])("reads %s", (text) =>
    expect(readMoment(text)).toEqual({ day: "2023-06-27", clock: "15:40:00" }),
  );

  it("reports a day with two readings", () =>
    expect(readMoment("03/04/2024 10:00")).toBe(AMBIGUOUS));
});
