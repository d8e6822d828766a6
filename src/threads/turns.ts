/** Lets a bounded number of jobs run at once, in the order in which they came. */
export class Turns {
  private readonly waiting = new Set<() => void>();

  constructor(private free: number) {}

  /** An abort gives up the place in the queue at once, and lets go of the job. */
  async take<Output>(signal: AbortSignal, job: () => Promise<Output>): Promise<Output> {
    signal.throwIfAborted();
    if (this.free > 0) this.free--;
    else await this.wait(signal);
    try {
      return await job();
    } finally {
      const [next] = this.waiting;
      if (next) next();
      else this.free++;
    }
  }

  private wait(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(leave);
        signal.removeEventListener('abort', leave);
        if (signal.aborted) reject(signal.reason);
        else resolve();
      };
      this.waiting.add(leave);
      signal.addEventListener('abort', leave);
    });
  }
}
