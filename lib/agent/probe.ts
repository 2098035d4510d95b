import type { Message, Model } from "./model";

const system = "You test a connection. Use the tool, then say in a few words what it returned.";

const tools = [
  {
    name: "invoice_status",
    description: "Shows one invoice.",
    parameters: { type: "object", properties: { invoice: { type: "string" } }, required: ["invoice"] },
  },
];

/** Whether the model makes a tool call and takes its result back. The tool is made up, so nothing runs. */
export async function probeModel(model: Model): Promise<{ ok: boolean; message: string }> {
  const question: Message = { role: "user", text: "What is the status of invoice 1042?" };
  try {
    const { message } = await model.respond({ system, tools, messages: [question] });
    if (!message.calls.some((call) => String(call.arguments.invoice).includes("1042")))
      return {
        ok: false,
        message: `${model.id} answers, but did not call the tool. Choose a model that calls tools.`,
      };
    const results = message.calls.map(
      ({ id }): Message => ({ role: "tool", callId: id, content: '{"status":"paid"}' }),
    );
    await model.respond({ system, tools, messages: [question, message, ...results] });
    return { ok: true, message: `${model.id} calls tools and reads their results.` };
  } catch (error) {
    return { ok: false, message: error instanceof Error ? error.message : String(error) };
  }
}
