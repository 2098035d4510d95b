type Command = {
  name: string;
  /** Each form, and what it does. */
  usage: [string, string][];
  /** Gives the function that takes the arguments and returns the exit code. */
  load(): Promise<(args: string[]) => Promise<number>>;
};

/** A command's code is loaded only when it is run. */
export const COMMANDS: Command[] = [
  {
    name: "demo",
    usage: [["demo [--host HOST] [--port PORT]", "Try it on a simulated sample shop, with throwaway data"]],
    load: async () => (await import("./demo")).demo,
  },
  {
    name: "setup",
    usage: [["setup [--port PORT]", "Connect PayPal and a model in the browser, then serve"]],
    load: async () => (await import("./setup")).setup,
  },
  {
    name: "serve",
    usage: [["serve [--host HOST] [--port PORT]", "Run the server, on 127.0.0.1:8931 by default"]],
    load: async () => (await import("./serve")).serve,
  },
  {
    name: "sign-in",
    usage: [["sign-in [--port PORT]", "Print a single-use link that signs the owner in"]],
    load: async () => (await import("./sign-in")).signIn,
  },
  {
    name: "doctor",
    usage: [["doctor", "Check the settings, the database, PayPal and the model"]],
    load: async () => (await import("./doctor")).doctor,
  },
  {
    name: "smoke",
    usage: [["smoke", "Take an invoice through its whole life in PayPal's sandbox"]],
    load: async () => (await import("./smoke")).smoke,
  },
  {
    name: "keys",
    usage: [
      ["keys add NAME --role ROLE", "Print a new key for a viewer, agent, approver or owner"],
      ["keys list", "List the named keys"],
      ["keys revoke NAME", "End a key, and every sign-in made with it"],
    ],
    load: async () => (await import("./keys")).keys,
  },
  {
    name: "audit",
    usage: [
      ["audit verify", "Check the audit log's chain; exit 1 at the first bad entry"],
      ["audit export", "Print the audit log as JSON Lines"],
    ],
    load: async () => (await import("./audit")).audit,
  },
  {
    name: "backup",
    usage: [["backup FILE", "Write a consistent copy of the data, also while a server runs"]],
    load: async () => (await import("./backup")).backup,
  },
  {
    name: "restore",
    usage: [["restore FILE [--replace]", "Bring a backup back, with sending paused for the owner's review"]],
    load: async () => (await import("./backup")).restore,
  },
  {
    name: "mcp",
    usage: [["mcp", "Serve MCP over stdio, as a bridge to the server at PAYPILOT_URL"]],
    load: async () => (await import("./mcp")).mcp,
  },
  {
    name: "simulator",
    usage: [["simulator [--port PORT]", "Run the PayPal simulator alone, on 127.0.0.1:8932 by default"]],
    load: async () => (await import("./simulator")).simulator,
  },
];
