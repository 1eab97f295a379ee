import { addDays, round, sum, times } from "../dice";
import { defineType } from "../document-type";
import {
  date,
  decimal,
  dollars,
  group,
  integer,
  list,
  optional,
  text,
  type CellsOf,
} from "../fields";
import {
  centre,
  heading,
  left,
  letterhead,
  masthead,
  pairs,
  paragraph,
  right,
  table,
  Table,
  under,
  type Sheet,
} from "../kit";
import { address, company, person } from "../names";

const REASONS = {
  "R-12": "The charge exceeds the fee schedule.",
  "R-27": "The deductible has not been met.",
  "R-40": "A copayment applies.",
};

const service = group("One service line.", {
  service_date: date("Date of service."),
  procedure_code: text("Code of the procedure."),
  units: integer("Units billed."),
  billed: decimal("Amount charged by the provider."),
  allowed: decimal("Amount that the plan allows."),
  patient_share: decimal("Amount that the patient owes."),
  paid: decimal("Amount paid by the plan."),
  reason_code: optional(text("Code of the reason for an adjustment.")),
});

const fields = group("A health plan's remittance advice to a provider.", {
  payer: text("The health plan that pays."),
  provider: text("The practice that is paid."),
  payment_number: text("Number of the check or electronic transfer."),
  payment_date: date("Date of the payment."),
  payment_amount: dollars("Amount of the whole payment."),
  claims: list(
    "Every claim in the payment.",
    group("One claim.", {
      claim_number: text("The plan's number for the claim."),
      patient_name: text("Name of the patient."),
      member_id: text("The patient's member identifier."),
      claim_paid: decimal("Total paid on the claim."),
      services: list("The claim's service lines. Its total is not one.", service),
    }),
  ),
});

const slots = (row: CellsOf<typeof service>) => [
  row.service_date,
  row.procedure_code,
  row.units,
  row.reason_code,
  row.billed,
  row.allowed,
  row.patient_share,
  row.paid,
];

function glossary(sheet: Sheet): void {
  heading(sheet, "Glossary");
  pairs(sheet, 1, Object.entries(REASONS));
  paragraph(
    sheet,
    "A request to reconsider a claim must be made in writing within 180 days of this notice.",
  );
}

export const remittance = defineType({
  name: "remittance",
  domain: "D6",
  fields,
  invent(dice, size) {
    const payment_date = dice.date();
    const claims = times(size, (at) => {
      const visit = addDays(payment_date, -dice.whole(14, 70));
      // The count of lines is not left to chance, so that an edition has the same length for every
      // seed.
      const services = times([2, 4, 1, 3, 5][at % 5]!, () => {
        const billed = dice.whole(8, 190) * 5;
        const allowed = round(billed * dice.amount(0.45, 0.95));
        const patient_share = Math.min(allowed, dice.pick([0, 0, 20, 35, round(allowed / 5)]));
        const procedure = {
          service_date: addDays(visit, dice.whole(0, 2)),
          procedure_code: dice.code("Z####"),
          units: dice.whole(1, 3),
        };
        return {
          ...procedure,
          billed,
          allowed,
          patient_share,
          paid: round(allowed - patient_share),
          reason_code: dice.maybe(dice.pick(Object.keys(REASONS)), 0.6),
        };
      });
      return {
        claim_number: dice.code("##?#######"),
        patient_name: person(dice),
        member_id: dice.code("ZZ#######"),
        claim_paid: sum(services, (row) => row.paid),
        services,
      };
    });
    return {
      payer: company(dice, "Health Plan"),
      provider: company(dice, "Family Clinic"),
      payment_number: dice.code("EFT########"),
      payment_date,
      payment_amount: sum(claims, (claim) => claim.claim_paid),
      claims,
    };
  },
  layouts: {
    statement: {
      draw(sheet, advice, { dice }) {
        letterhead(sheet, advice.payer, "Explanation of Payment", address(dice));
        pairs(sheet, 2, [
          ["Provider", advice.provider],
          ["Payment number", advice.payment_number],
          ["Payment date", advice.payment_date],
          ["Payment amount", advice.payment_amount],
        ]);
        sheet.runningHead = ["Explanation of Payment", advice.payment_number];
        const columns = [
          left("Service date", 1.3),
          left("Procedure"),
          centre("Units", 0.7),
          left("Reason", 0.8),
          right("Billed"),
          right("Allowed"),
          right("Patient share", 1.1),
          right("Paid"),
        ];
        for (const claim of advice.claims) {
          sheet.y += 14;
          sheet.need(84);
          pairs(sheet, 3, [
            ["Claim no.", claim.claim_number],
            ["Patient", claim.patient_name],
            ["Member ID", claim.member_id],
          ]);
          table(sheet, columns, claim.services.map(slots), { lines: "striped" }).total(
            "Claim total",
            claim.claim_paid,
          );
        }
        glossary(sheet);
      },
    },
    ledger: {
      landscape: true,
      face: "mono",
      draw(sheet, advice) {
        masthead(sheet, "REMITTANCE ADVICE");
        pairs(sheet, 2, [
          ["PAYER", advice.payer],
          ["CHECK/EFT NO", advice.payment_number],
          ["PROVIDER", advice.provider],
          ["PAYMENT DATE", advice.payment_date],
        ]);
        sheet.runningHead = ["REMITTANCE ADVICE", advice.payment_number];
        const columns = [
          left("CLAIM NO", 1.3),
          left("PATIENT", 2),
          left("MEMBER ID", 1.1),
          ...under(
            "SERVICE",
            left("DATE", 1.35),
            left("PROC", 0.7),
            centre("UNITS", 0.7),
            left("RSN", 0.6),
          ),
          ...under(
            "AMOUNTS",
            right("BILLED"),
            right("ALLOWED"),
            right("PT SHARE"),
            right("PAID", 1.2),
          ),
        ];
        const drawn = new Table(sheet, columns);
        for (const claim of advice.claims) {
          const patient = [claim.claim_number, claim.patient_name, claim.member_id];
          claim.services.forEach((row, at) =>
            drawn.row([...(at ? ["", "", ""] : patient), ...slots(row)]),
          );
          drawn.total("CLAIM TOTAL", claim.claim_paid);
        }
        drawn.total("PAYMENT", advice.payment_amount);
        glossary(sheet);
      },
    },
  },
  editions: [
    { layout: "statement", size: 4 },
    { layout: "ledger", size: 12 },
    { layout: "ledger", size: 8, capture: "sideways" },
    { layout: "statement", size: 66 },
    { layout: "statement", size: 320 },
  ],
});
