import { DATE, readDay, takeDue, takePeriod } from "./dates";
import { MONEY, takeAmount, takeCatalogItems, takeItems } from "./figures";
import type { Sentence } from "./sentence";
import { type Args, given } from "./transcript";

/** What an invoice can say beside who it is to. */
export function takeTerms(sentence: Sentence): Args {
  const percent = "\\d+(?:\\.\\d+)? ?(?:%|percent)";
  const extra = (names: string, figure: string) =>
    sentence
      .takeWords(
        new RegExp(
          `(?:\\b(?:with|plus|and|add|less|at) )?(?:an? )?(?:(${figure}) (?:for |in )?(?:${names})\\b|\\b(?:${names})(?: of| at| to|:)? (${figure}))`,
          "i",
        ),
      )
      ?.replace(/ ?(%|percent)/i, "%");
  return {
    note: sentence.takeQuote(),
    cc: sentence.take(/\b(?:cc|copy(?: in)?):? (\S+@[\w.-]*\w)/i)?.slice(1),
    tax_percent: extra("(?:sales )?tax|vat|gst", percent)?.replace("%", ""),
    discount: extra("discount|off", `${percent}|${MONEY}`),
    shipping: extra("shipping|delivery|postage", MONEY),
    allow_partial: sentence.takeFlag(/\b(?:allow(?:ing)?|with) part(?:ial)? payments?/i),
    reference: takeReference(sentence),
    ...takeDue(sentence),
    ...takePrice(sentence),
  };
}

function takeReference(sentence: Sentence): string | undefined {
  return sentence.takeWords(
    /\b(?:(?:for|with|on) )?(?:(?:ref(?:erence)?|order)\b\.?:? ?#?([\w-]*\d[\w-]*)|(po[ -]?\d[\w-]*))/i,
  );
}

function takePrice(sentence: Sentence): Args {
  const items = takeItems(sentence);
  return items ? { items } : { amount: takeAmount(sentence) };
}

/** A sale, whose goods the catalog can price. */
export function takeSale(sentence: Sentence): Args {
  const reference = takeReference(sentence);
  const price = takePrice(sentence);
  return { reference, ...(price.items || price.amount ? price : { items: takeCatalogItems(sentence) }) };
}

export function takeInterval(sentence: Sentence): string | undefined {
  const said = sentence.takeWords(
    /(?:\b(?:an?|per|every|each) |\/ ?)(day|week|mo(?:nth)?|quarter|year|yr)\b|\b(daily|weekly|monthly|quarterly|yearly|annual(?:ly)?)\b/i,
  );
  return (
    said &&
    { d: "day", w: "week", m: "month", q: "quarter", y: "year", a: "year" }[said.charAt(0).toLowerCase()]
  );
}

export function takeMethod(sentence: Sentence): string | undefined {
  const how = "(?:\\b(?:by|in|via|with|as) )?(?:an? )?";
  const ways = {
    cash: "cash",
    check: "check|cheque",
    bank_transfer: "(?:bank|wire)(?: transfer)?|transfer|ach",
  };
  return Object.entries(ways).find(([, words]) =>
    sentence.take(new RegExp(`${how}\\b(?:${words})\\b`, "i")),
  )?.[0];
}

export function takeParcel(sentence: Sentence): Args {
  const carrier = sentence.takeWords(
    /\b(?:(?:with|via|by) )?(ups|usps|fedex|dhl|dpd|gls|royal mail|canada post|australia post)\b/i,
  );
  const payment = sentence.takeWords(/\b(?:order|payment|transaction) #?([\w-]*\d[\w-]*)/i);
  const number = sentence.takeWords(/\b(\d{4}(?: \d{2,4}){2,}|(?=[a-z]*\d)[a-z\d]{6,})\b/i);
  sentence.take(/\btracking(?: number| code| no\.?)?/i);
  sentence.take(/\b(?:has |was )?shipped\b|\bparcel\b/i);
  return { carrier, number, payment: payment ?? sentence.takeId() };
}

/** As `takeTerms`, for a correction: "450 not 400" also gives the figure that is wrong, and any date is the due date. */
export function takeNewTerms(sentence: Sentence): Args {
  sentence.drop(new RegExp(`\\b(?:not|instead of|rather than|from) ${MONEY}(?: days)?(?: but)?`, "i"));
  const day = sentence.takeWords(new RegExp(`\\b(?:due(?: date)? )?(?:(?:to|on|by) )?(${DATE})`, "i"));
  const days = sentence.takeWords(/\b(?:due(?: date)? )?(?:(?:to|in) )?(\d{1,4}) days\b/i);
  return {
    ...takeTerms(sentence),
    ...(day && { due_date: readDay(day, sentence.today, 1) }),
    ...(days && { due_in_days: Number(days) }),
  };
}

/** What to search a customer's payments for, where the merchant means another than the latest. */
export function takeWhichPayment(sentence: Sentence): Args | undefined {
  const noun = "(?:payment|order|purchase)";
  const period = takePeriod(sentence);
  const amount = sentence.takeWords(new RegExp(`(?<=(?:'s|the|his|her|their) )(${MONEY})(?= ${noun})`, "i"));
  const older = sentence.take(
    new RegExp(`\\b(?:first|second|earlier|older|oldest|other|previous)(?= ${noun})`, "i"),
  );
  return period || amount || older ? given({ ...period, amount }) : undefined;
}
