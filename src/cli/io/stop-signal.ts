const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Aborts at the first SIGINT or SIGTERM, so that a service can finish its work. A second one ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  const stop = (name: string): void => {
    for (const signal of SIGNALS) process.off(signal, stop);
    controller.abort(new Error(`stopped by ${name}`));
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  return controller.signal;
}
