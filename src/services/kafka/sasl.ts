export const SASL_MECHANISMS = ['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512', 'OAUTHBEARER'] as const;
export type SaslMechanism = (typeof SASL_MECHANISMS)[number];

/** A secret on the command line would show in the list of processes. */
export const SECRET_VARIABLE = 'SENTIWASM_KAFKA_SECRET';
