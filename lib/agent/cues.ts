/**
 * The words in which merchants ask for each tool, beside those of its title and examples: English, then
 * Spanish, Portuguese, French and German. They only choose which definitions a request carries.
 */
export const CUES: Record<string, string> = {
  invoice_list:
    "unpaid, overdue, outstanding, owe, owed, owing, invoices, receivable, not paid, haven't paid, drafts, " +
    "pendientes, deben, vencidas, impayées, doit, offene, unbezahlt",
  invoice_status: "status of, left on, owed on, due on, how much, invoice, factura, facture, rechnung",
  payment_search:
    "search, find, payments, transactions, bought, who paid, note, history, refunds, payouts, holds, subscriptions, " +
    "did we, did i, pagos, pagamentos, paiements, zahlungen",
  payment_status:
    "status, look, check, whether, go through, went through, get paid, happened, fee, order, <id>, " +
    "estado, statut",
  customer_list: "customers, clients, buyers, who is, top, biggest, clientes, kunden",
  account_summary:
    "balance, sales, revenue, fees, net, income, earn, took in, takings, statement, summary, export, month end, " +
    "saldo, ventas, vendas, solde, ventes, kontostand, guthaben, umsatz",
  report:
    "report, how many, sell, sold, best selling, units, tax, vat, breakdown, by item, by month, by customer, per, " +
    "each vendor, quarter, compare, versus, owed us, trend, informe, impuesto, iva, relatório, rapport, tva, bericht, steuer",
  dispute_list: "disputes, chargebacks, claims, cases, deadline, disputas, litiges, konflikte",
  attention_list: "attention, to do, urgent, waiting, needs, anything, pendiente",
  refund_payment:
    "refund, refund <amount>, back, <amount> back, reimburse, repay, return, reverse, " +
    "reembolsa, devuelve, devolver, devolva, estorna, rembourse, erstatte, zurückzahlen, zurück",
  payout_send:
    "pay, pay <amount>, payout, vendor, supplier, contractor, freelancer, settle, send <amount>, we owe, i owe, bill, wire, remit, " +
    "paga, pague, pagar, proveedor, fornecedor, paie, payer, fournisseur, zahle, bezahle, überweise, lieferant",
  batch_create:
    "these, sheet, spreadsheet, csv, xlsx, file attached, attached, batch, bulk, each of, everyone who, everybody who, " +
    "hoja, planilha, tableau, tabelle",
  checkout_link_create: "link, checkout, url, button, reusable, qr, enlace, lien, zahlungslink",
  checkout_link_close: "close, deactivate, disable, take down, cierra, ferme, schließe",
  payment_charge:
    "charge, charge <amount>, card, saved, on file, stored, debit, a hold, hold <amount>, <amount> hold, authorize, authorise, preauthorize, reserve, deposit, " +
    "cobra, cobre, tarjeta, cartão, débite, carte, belaste, abbuchen, karte",
  hold_capture:
    "capture, collect, take, hold, held, deposit, reserved, authorization, authorisation, " +
    "retención, depósito, encaisse, caution, kaution, einziehen",
  hold_void:
    "release, void, drop, free, let go, undo, cancel, hold, held, deposit, reserved, authorization, authorisation, " +
    "libera, retención, libère, caution, kaution, freigeben",
  subscription_create:
    "subscribe, subscription, membership, sign up, recurring, plan, monthly, weekly, yearly, annual, a month, a week, a year, " +
    "suscribe, suscripción, assinatura, abonne, abo",
  subscription_cancel:
    "unsubscribe, subscription, membership, cancel, stop, end, quit, plan, " +
    "suscripción, assinatura, abonnement, résilie, abo, kündige",
  invoice_create:
    "invoice, an invoice, invoice <amount>, invoice him, invoice her, invoice them, bill, bill <amount>, draft, net, due in, deposit, factura, fatura, facture, rechnung",
  invoice_update:
    "change, correct, edit, update, amend, fix, extend, instead, should be, make it, due date, " +
    "cambia, corrige, altera, modifie, ändere",
  invoice_send: "send invoice, send draft, the draft, share, no email, envía, envie, envoie, verschicke",
  invoice_remind:
    "remind, reminder, chase, nudge, late, overdue, past due, " +
    "recuerda, recordatorio, lembre, relance, rappel, erinnere, mahne, mahnung",
  invoice_cancel: "cancel, void, delete, scrap, invoice, anula, cancela, annule, storniere",
  invoice_mark_paid:
    "mark, record, cash, cheque, by check, bank transfer, offline, paid by, paid in, undo, bounced, " +
    "efectivo, dinheiro, espèces, virement, bar",
  schedule_list:
    "schedules, scheduled, recurring, upcoming, standing, programados, récurrents, daueraufträge",
  schedule_change:
    "pause, resume, skip, snooze, stop, schedule, recurring, retainer, standing, automatic, pausa, suspends, pausiere",
  dispute_respond:
    "dispute, chargeback, claim, case, evidence, proof, accept, respond, appeal, disputa, litige, konflikt",
  tracking_add:
    "tracking, shipped, parcel, carrier, courier, ups, usps, fedex, " +
    "seguimiento, rastreio, suivi, colis, sendungsnummer",
  action_cancel: "withdraw, never mind, forget",
  after_confirm: "then, after, afterwards, once, luego, después, depois, puis, ensuite, dann, danach",
};
