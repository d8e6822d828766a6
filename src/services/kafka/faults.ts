/** Reads the client's errors, which nest their causes several levels deep. */

interface ClientError extends Error {
  code?: string;
  /** The broker's name for the error. */
  apiId?: string;
  errors?: (ClientError | undefined)[];
}

/** What trying again cannot mend. */
const LASTING =
  /AUTHORIZATION_FAILED|AUTHENTICATION|TOO_LARGE|INVALID_RECORD|INVALID_TOPIC|INCONSISTENT_GROUP_PROTOCOL|UNSUPPORTED_COMPRESSION/;

function causesOf(error: ClientError): ClientError[] {
  const inner = [...(error.errors ?? []), error.cause].filter((cause) => cause instanceof Error);
  return [error, ...inner.flatMap(causesOf)];
}

/** The innermost cause, which is the one that says what went wrong. */
export function describeFailure(error: unknown): string {
  return (causesOf(error as Error).at(-1) as Error).message.trim();
}

export function isLasting(error: unknown): boolean {
  return causesOf(error as Error).some(({ apiId, code }) => LASTING.test(apiId ?? code ?? ''));
}

export function isOffsetOutOfRange(error: unknown): boolean {
  return causesOf(error as Error).some(({ apiId }) => apiId === 'OFFSET_OUT_OF_RANGE');
}
