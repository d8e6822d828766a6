/** A job is one request to a worker, which answers with any number of reports and then ends or fails. */
type Reply<Report> = { report: Report } | { failure: string } | { done: true };

/** Gives a job to a worker that has no other. */
export function ask<Request, Report>(
  worker: Worker,
  request: Request,
  onReport: (report: Report) => void,
  signal?: AbortSignal,
): Promise<void> {
  return new Promise<void>((resolve, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message ?? 'a part of this page could not be downloaded'));
    worker.onmessage = ({ data }: MessageEvent<Reply<Report>>) => {
      if (signal?.aborted) return;
      if ('report' in data) onReport(data.report);
      else if ('failure' in data) reject(new Error(data.failure));
      else resolve();
    };
    worker.postMessage(request);
  });
}

/** Runs a job and ends its worker. If `signal` aborts, the job is dropped and the promise never settles. */
export function runJob<Request, Report>(
  worker: Worker,
  request: Request,
  onReport: (report: Report) => void,
  signal?: AbortSignal,
): Promise<void> {
  signal?.addEventListener('abort', () => worker.terminate());
  return ask(worker, request, onReport, signal).finally(() => worker.terminate());
}

/** The worker's side. `work` yields its reports, or passes them to `send` from a callback. */
export function serveJob<Request, Report>(
  work: (request: Request, send: (report: Report) => void) => AsyncIterable<Report>,
): void {
  const reply = (message: Reply<Report>): void => postMessage(message);
  const send = (report: Report): void => reply({ report });
  self.onmessage = async ({ data }: MessageEvent<Request>) => {
    try {
      for await (const report of work(data, send)) send(report);
      reply({ done: true });
    } catch (error) {
      reply({ failure: (error as Error).message });
    }
  };
}
