// Without a file here, Next would take PayPilot's own.
export default { poweredByHeader: false, agentRules: false };
