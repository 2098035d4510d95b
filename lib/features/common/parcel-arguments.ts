import { z } from "zod";
import { line, reference } from "./arguments";

export const carrier = line(64);

/** Carriers print a number in groups and know it without them. A long one is spoilt as a JSON number. */
export const trackingNumber = z.preprocess(
  (value, context) => {
    if (typeof value === "number" && !Number.isSafeInteger(value))
      context.addIssue("must be given as a string");
    return typeof value === "string" ? value.replace(/\s+/g, "") : value;
  },
  reference.pipe(z.string().max(64)),
);
