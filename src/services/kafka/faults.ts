/** Reads the client's errors, which nest their causes several levels deep. */
import { type produceV11, protocolErrorsCodesById } from '@platformatic/kafka';
import { DataError } from '../../base/errors.js';

interface ClientError extends Error {
  code?: string;
  /** The broker's name for the error. */
  apiId?: string;
  /** The broker's own words, where it has more to say than the name. */
  serverErrorMessage?: string | null;
  response?: Partial<produceV11.ProduceResponse>;
  errors?: (ClientError | undefined)[];
}

/** What trying again cannot mend. */
const LASTING = /AUTHORIZATION_FAILED|AUTHENTICATION|INVALID_TOPIC|INCONSISTENT_GROUP_PROTOCOL|UNSUPPORTED_COMPRESSION/;

/** What a broker says of a batch for the sake of its size, or of a record in it. */
const REFUSAL = /TOO_LARGE|INVALID_RECORD|INVALID_TIMESTAMP|CORRUPT_MESSAGE/;

function causesOf(error: ClientError): ClientError[] {
  const inner = [...(error.errors ?? []), error.cause].filter((cause) => cause instanceof Error);
  return [error, ...inner.flatMap(causesOf)];
}

/** The innermost cause, which is the one that says what went wrong. */
export function describeFailure(error: unknown): string {
  const { serverErrorMessage, message } = causesOf(error as Error).at(-1) as ClientError;
  return (serverErrorMessage || message).trim();
}

export function isLasting(error: unknown): boolean {
  return (
    error instanceof DataError || causesOf(error as Error).some(({ apiId, code }) => LASTING.test(apiId ?? code ?? ''))
  );
}

export function isOffsetOutOfRange(error: unknown): boolean {
  return causesOf(error as Error).some(({ apiId }) => apiId === 'OFFSET_OUT_OF_RANGE');
}

/** The partitions, as `topic:partition`, whose records were refused. None, if anything else went wrong as well. */
export function refusedPartitions(error: unknown): Set<string> {
  const answers = answersIn(error as Error);
  const failures = answers.flatMap((answer) =>
    (answer?.responses ?? []).flatMap(({ name, partitionResponses }) =>
      partitionResponses.flatMap(({ index, errorCode }) =>
        errorCode ? [{ place: `${name}:${index}`, errorCode }] : [],
      ),
    ),
  );
  const isRefusal =
    !answers.includes(undefined) && failures.every(({ errorCode }) => REFUSAL.test(protocolErrorsCodesById[errorCode]));
  return new Set(isRefusal ? failures.map(({ place }) => place) : []);
}

/** The brokers' answers to a request to write, with `undefined` for a failure that is no such answer. */
function answersIn(error: ClientError): ClientError['response'][] {
  if (error.response?.responses) return [error.response];
  const inner = error.errors?.filter((cause) => cause instanceof Error) ?? [];
  return inner.length > 0 ? inner.flatMap(answersIn) : [undefined];
}
