/** Bounds the bytes that requests hold: their bodies, and their answers until these are sent. */
import type { IncomingMessage, ServerResponse } from 'node:http';

/** A body up to this size draws on a share of its own, which large ones cannot use up. */
export const SMALL_BODY = 64 * 1024;
const SMALL_SHARE = 32 * 2 ** 20;
const LARGE_SHARE = 64 * 2 ** 20;
/** Answers are counted only once they are made, so they may take a share this far past its limit. */
const OVERDRAFT = 1.5;

export class BusyError extends Error {
  readonly statusCode = 503;

  constructor(message = 'the server has too much work in progress: try again shortly') {
    super(message);
  }
}

interface Share {
  used: number;
  limit: number;
}

export class Budget {
  readonly small: Share = { used: 0, limit: SMALL_SHARE };
  readonly large: Share = { used: 0, limit: LARGE_SHARE };
  /** How many claims are open. */
  requests = 0;
}

/** What one request holds. It ends when the answer has been sent or the client has left. */
export class Claim {
  hasEnded = false;
  private share: Share;
  private received = 0;
  private held = 0;
  private controller?: AbortController;

  constructor(
    private readonly budget: Budget,
    { socket }: IncomingMessage,
    response: ServerResponse,
  ) {
    this.share = budget.small;
    budget.requests++;
    const end = (): void => {
      if (this.hasEnded) return;
      socket.off('close', end);
      this.hold(-this.held);
      this.hasEnded = true;
      budget.requests--;
      this.controller?.abort();
    };
    response.on('close', end);
    // A pipelined request's response hears nothing of its socket until it is that response's turn.
    socket.setMaxListeners(0).on('close', end);
  }

  /** Aborts when the claim ends. It is made only if asked for, as a short request would feel its cost. */
  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.hasEnded) this.controller.abort();
    return this.controller.signal;
  }

  /** Whether the request should hold as little as it can. */
  get isCrowded(): boolean {
    return this.share.used > this.share.limit;
  }

  /** Makes room for so much more of the body. @throws BusyError if there is none. */
  receive(bytes: number): void {
    const { held } = this;
    this.received += bytes;
    const share = this.received > SMALL_BODY ? this.budget.large : this.budget.small;
    if (share.used + bytes > share.limit) throw new BusyError();
    this.hold(-held);
    this.share = share;
    this.hold(held + bytes);
  }

  /** For the last moment at which a request can be refused. @throws BusyError if unsent answers have piled up. */
  checkRoomToAnswer(): void {
    if (this.share.used > OVERDRAFT * this.share.limit) throw new BusyError();
  }

  /** Counts bytes that already exist, or with a negative number, those that are gone. */
  hold(bytes: number): void {
    if (this.hasEnded) return;
    this.held += bytes;
    this.share.used += bytes;
  }
}
