/** The first requests to offer in an empty chat. */
export const FIRST_EXAMPLES = [
  "Invoice Acme Corp $1,250 due in 30 days",
  "Who hasn't paid yet?",
  "Refund the last payment from John",
  "How were sales last month?",
  "Pay Northwind Paper $250 for packaging",
  "Chase everyone overdue",
];

/** Requests that work on the sample shop, with a model or with the demo's interpreter. */
export const EXAMPLES: { topic: string; requests: string[] }[] = [
  {
    topic: "Invoices",
    requests: [
      "Invoice Acme Corp $1,250 due in 30 days",
      "Draft an invoice to Acme Corp for 12 mugs at $38 with 8% tax",
      "Who hasn't paid yet?",
      "Chase everyone overdue",
    ],
  },
  {
    topic: "Payments",
    requests: [
      "Refund the last payment from John",
      "Make a payment link for 2 stoneware mugs",
      "Show open holds",
    ],
  },
  {
    topic: "Vendors",
    requests: [
      "Pay Northwind Paper $250 for packaging",
      "Pay Riverbed Clay Supply $900",
      "Pay Northwind Paper $80 at northwind-billing@mail.example",
    ],
  },
  {
    topic: "The books",
    requests: [
      "What's my balance?",
      "How were sales last month?",
      "Who are my best customers?",
      "Any open disputes?",
    ],
  },
];
