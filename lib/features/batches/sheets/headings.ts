import type { Cell } from "@/lib/shared/batches";
import { foldName } from "@/lib/shared/names";
import { currenciesMarked } from "@/lib/shared/typed-money";

/** What people, and PayPal's downloads, call each thing. Folded, and the likeliest meaning first. */
const HEADINGS = {
  vendor:
    "vendor, payee, supplier, contractor, freelancer, beneficiary, recipient, pay to, employee, worker, company, lieferant, empfanger, fournisseur, beneficiaire, proveedor",
  customer: "customer, client, buyer, member, bill to, payer, student, tenant, recipient, kunde, cliente",
  name: "name, full name, nom, nombre, naam, nome",
  firstName: "first name, firstname, given name, forename, vorname, prenom",
  lastName: "last name, lastname, surname, family name, nachname, apellido",
  email:
    "paypal email, paypal, paypal address, paypal account, email, e mail, email address, e mail address, mail, email phone, e mail adresse, courriel, correo, correo electronico",
  amount:
    "amount, amount due, amount to pay, amount owed, to pay, pay, net pay, payout, payout amount, payment amount, betrag, montant, importe, monto, bedrag, importo, valor",
  total: "total, total amount, total due, total pay, sum, summe",
  gross: "gross, brutto, brut, bruto",
  refund: "refund, refund amount, amount to refund, to refund",
  price: "price, fee, dues, preis, prix, precio",
  currency: "currency, currency code, ccy, curr, wahrung, devise, divisa, moneda, valuta",
  bill: "deal, bill, invoice, po, purchase order, order, rechnung, rechnungsnummer, facture, factura",
  reference: "reference, ref, referenz, referencia",
  note: "note, notes, memo, message, note to recipient, comment, comments, notiz, nota",
  description:
    "description, item, service, product, for, purpose, details, verwendungszweck, beschreibung, descripcion, concepto, libelle",
  reason: "reason, refund reason, grund, motif, motivo",
  quantity: "quantity, qty, hours, units, menge, quantite, cantidad",
  unitPrice: "unit price, rate, hourly rate, price each, einzelpreis",
  dueDate: "due date, due, due on, due by, pay by, payment due, fallig, falligkeit, echeance, vencimiento",
  dueInDays: "due in days, days, terms, payment terms",
  taxPercent:
    "tax percent, tax rate, vat percent, vat rate, gst percent, gst rate, mwst percent, tva percent, iva percent",
  tax: "tax, vat, gst, mwst, tva, iva",
  discount: "discount, discount percent, rabatt, remise, descuento",
  shipping: "shipping, postage",
  // Not "deposit", which as often is what has been paid.
  minimum: "minimum payment, min payment, minimum due, minimum amount due",
  cc: "cc, copy to",
  transaction:
    "payment, transaction, txn, paypal transaction, capture, transaktionscode, numero de transaction, id de transaccion",
  order: "order, bestellnummer, commande, pedido",
  invoice: "invoice, rechnung, rechnungsnummer, facture, factura",
  carrier:
    "carrier, courier, shipper, shipping carrier, shipping company, shipped via, versanddienstleister, transporteur, transportista",
  tracking:
    "tracking, tracking code, waybill, awb, consignment, sendungsnummer, numero de suivi, numero de seguimiento, number",
};

export type Meaning = keyof typeof HEADINGS;

const WORDS = new Map(Object.entries(HEADINGS).map(([meaning, words]) => [meaning, words.split(", ")]));
const ALL_WORDS = new Set([...WORDS.values()].flat());

/** The currency that a heading names, as "Amount (EUR)" or "Betrag in €" does. */
export function markIn(heading: string): string | undefined {
  return heading.split(/[\s()[\]_,/]+/).find((word) => word && currenciesMarked(word));
}

/** A heading as it is compared: "Invoice No. (optional)" is "invoice no", and also "invoice". */
function formsOf(named: string): string[] {
  const heading = named.replace(/ \(column [A-Z]+\)$/, "");
  const mark = markIn(heading);
  const folded = foldName(
    (mark ? heading.replace(mark, " ") : heading)
      .replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll}|ID)(?!Pal)/gu, " ")
      .replace("%", " percent"),
  ).replace(/( (optional|required|in))+$/, "");
  // PayPal's "Reference ID" is a label for one upload, and no bill's number.
  const short = folded === "reference id" ? folded : folded.replace(/ (number|no|nr|num|id|name)$/, "");
  const whose =
    /^(vendor|payee|supplier|contractor|recipient|customer|client|buyer|member)s? (?=e ?mail|paypal)/;
  return [folded, short, folded.replace(whose, "")];
}

/** The headings that have this meaning, the likeliest first. */
export function headingsFor(meaning: Meaning, headings: string[]): string[] {
  const forms = headings.map(formsOf);
  const words = WORDS.get(meaning) ?? [];
  return [...new Set(words.flatMap((word) => headings.filter((_, at) => forms[at]?.includes(word))))];
}

export function knownHeadings(cells: Cell[]): number {
  const known = (cell: Cell) =>
    typeof cell === "string" &&
    cell !== "" &&
    cell.length < 60 &&
    formsOf(cell).some((form) => ALL_WORDS.has(form));
  return cells.slice(0, 200).filter(known).length;
}
