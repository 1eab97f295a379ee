import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { withUnpackedAnswers } from "../disk/archives";
import { listPath } from "../disk/files";
import { folderWith } from "../test-files";
import { fieldListsIn } from "./list-sheet";
import { holdsFields, outline } from "./rows";

async function listsIn(text, name = "Book1.csv", options = {}) {
  const files = await listPath(folderWith({ [name]: text }));
  return withUnpackedAnswers(files, async ([file]) => fieldListsIn(file, options));
}

const fieldsOf = ({ rows }) =>
  outline(rows).flatMap(({ row, field }) => (holdsFields(row) ? [] : `${field} ${row.type}`));

const USUAL = ["payer text", "date_of_service date", "line_items[].billed number"];

test.each([
  [
    "a tick",
    "Field,Type,Description,Repeats as line items\nPayer,Text,Who pays,\nDate of service,Date,,no\nBilled,Currency,,Yes",
  ],
  [
    "a title and semicolons",
    "Fields\n\n#;Data point;Data type;Per line?\n1;Payer;string;N\n2;Date of service;date (MM/DD/YYYY);N\n3;Billed;$;✓",
  ],
  [
    "a level",
    "Name\tFormat\tLevel\nPayer\tfree text\tHeader\nBilled\tmoney\tLine item\nDate of service\tdd/mm/yyyy\tHeader",
  ],
  [
    "headings between the rows",
    "Field name,Notes\nHeader fields,\nPayer,Who pays\nDate of service,\n,\nLine items,\nBilled amount,Before tax",
    ["payer text", "date_of_service date", "line_items[].billed_amount number"],
  ],
  [
    "a table and bullets",
    "Attribute,Type\nPayer,text\nLine items,table\n- Billed,decimal\nDate of service,date",
  ],
  ["prefixes", "Column,Type\nPayer,varchar(40)\nDate of service,DATE\nLine item - Billed,numeric"],
  [
    "remarks in the names",
    "What to extract,Example\nPayer *,Aetna\nDate of service,03/04/2025\nBilled (per line),$120.00",
  ],
  [
    "dots, and lists that are no line items",
    "Field,Type,Repeats?\nparties.borrower,text,\nparties.lenders,text,yes\nterms.loan.amount,$,\nfees.name,text,y\nfees.sum,$,y\nAgents,list,yes\nP.O. No.,text,\nAmt. due,$,",
    [
      "parties.borrower text",
      "parties.lenders[] texts",
      "terms.loan.amount number",
      "fees[].name text",
      "fees[].sum number",
      "agents[] texts",
      "po_no text",
      "amt_due number",
    ],
  ],
  [
    "sections that tell names apart",
    "Section,Field\nBuyer,Name\nSeller,Name\nHeader,Total",
    ["buyer.name text", "seller.name text", "total number"],
  ],
  ["no header", "Payer,text\nDate of service,date\nline_items[].billed,number"],
  [
    "named tables",
    "Field,Type,Table\nPayer,Text,\nCode,Text,Service lines\nPaid,Amount,Service lines\nReason,Text,Adjustment rows",
    [
      "payer text",
      "service_lines[].code text",
      "service_lines[].paid number",
      "adjustment_rows[].reason text",
    ],
  ],
])("a list with %s", async (_, text, expected = USUAL) => {
  const [list, other] = await listsIn(text);
  expect(other).toBeUndefined();
  expect(fieldsOf(list).sort()).toEqual(expected.toSorted());
});

test("what was decided for the author is said", async () => {
  const [{ rows, notes }] = await listsIn(
    'Field,Type,Allowed values,Owner\nClaim #,Number,,Al\nStatus,Dropdown,"Paid, Denied",Al\nStatus,Text,,\nSent,Date (DD/MM/YYYY),,\nSeal,blob,,',
  );
  expect(rows).toMatchObject([
    { name: "Claim #", key: "claim_number", type: "text" },
    { type: "choice", choices: ["Paid", "Denied"] },
    { type: "date", description: "Printed as DD/MM/YYYY" },
    { type: "text" },
  ]);
  expect(notes.join(" ")).toMatch(
    /“Status” twice.*“Seal” was not understood.*“Claim #” will be read as text.*“Owner”/,
  );
});

test("a column for the kind of document makes a list for each", async () => {
  const lists = await listsIn(
    "Document type,Field,Type\nAll,Date,date\nInvoice,Total,amount\n,Vendor,text\nClaim,Payer,text",
  );
  expect(lists.map((list) => [list.name, ...fieldsOf(list)])).toEqual([
    ["Invoice", "date date", "total number", "vendor text"],
    ["Claim", "date date", "payer text"],
  ]);
});

test.each(["Payer\nTotal\nDue date", "File,Payer,Total,Due date"])(
  "%j is a list only if its name or its sender says so",
  async (text) => {
    const expected = ["payer text", "total number", "due_date date"];
    expect(await listsIn(text)).toEqual([]);
    expect(fieldsOf((await listsIn(text, "our fields.csv"))[0])).toEqual(expected);
    expect(fieldsOf((await listsIn(text, "a.csv", { isMeant: true }))[0])).toEqual(expected);
  },
);

test.each([
  "File,Name,Description,Type\na.pdf,Acme,Bolts,Invoice\nb.pdf,Nord,Nuts,Invoice",
  "file,field,value\na,total,3\na,payer,Aetna",
  "Field,Value\nTotal,3\nPayer,Aetna",
  "Invoice,Customer,Total\nA-1,Acme,3\nA-2,Nord,4",
])("answers are never taken for fields: %j", async (text) => {
  expect(await listsIn(text, "a.csv", { isMeant: true })).toEqual([]);
});

test("a workbook's tabs are kinds of document, or the line items of the tab before", async () => {
  const head = ["Field", "Type"];
  const across = (value) => [{ value, columnSpan: 2 }, null];
  const tabs = {
    "Read me": [["Please fill this in by Friday"]],
    Invoices: [
      across("Invoice fields"),
      head,
      ["Total", "$"],
      across("Line items"),
      ["Qty", "Count"],
    ],
    Claims: [head, ["Payer", "Text"]],
    "Service lines": [head, ["Billed", "Amount"]],
  };
  const workbook = writeExcelFile(Object.entries(tabs).map(([sheet, data]) => ({ sheet, data })));
  const lists = await listsIn(await workbook.toBuffer(), "Book1.xlsx");
  expect(lists.map((list) => [list.name, ...fieldsOf(list)])).toEqual([
    ["Invoices", "total number", "line_items[].qty integer"],
    ["Claims", "payer text", "service_lines[].billed number"],
  ]);
});
