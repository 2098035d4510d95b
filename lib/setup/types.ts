/** One line of what a check found. A warning stops nothing. */
export type Finding = { level: "ok" | "warn" | "fail"; subject: string; message: string };

type LimitField = `${"payout" | "refund"}_${"max_per_payment" | "max_per_24h"}`;

export type Field =
  | "paypal"
  | "client_id"
  | "client_secret"
  | "stand_in"
  | "model_url"
  | "model_id"
  | "model_key"
  | "currency"
  | "time_zone"
  | "go_live"
  | LimitField;

/** What the owner has typed, by field. `paypal` is simulator, sandbox or live. */
export type Answers = Partial<Record<Field, string>>;

export type SetupState = {
  /** The settings as they stand, less the secrets. */
  answers: Answers;
  /** The secrets that are stored, and are kept where their field is left empty. */
  stored: Field[];
  env_file: string;
  policy_file?: string;
  notes: Finding[];
};

export type PayPalCheck = {
  findings: Finding[];
  /** That account's limits, each by currency. */
  limits: Partial<Record<LimitField, Record<string, string>>>;
};

export type ModelCheck = { finding: Finding; tokens_per_call: number };

export type ModelServer = { name: string; url: string };

export type LocalModels = { servers: (ModelServer & { models: string[] })[] };
