/** `done` of the `total` steps of a stage are over. In an experiment, a step is one model. */
export interface Progress {
  stage: string;
  done: number;
  total: number;
}

export interface ProgressOptions {
  /** Called as each stage begins, and after each of its steps. */
  onProgress?: (progress: Progress) => void;
}

/** Reports that none of `total` steps is done, and returns the function that reports each further one. */
export function startStage(stage: string, total: number, onProgress: ProgressOptions['onProgress']): () => void {
  let done = 0;
  onProgress?.({ stage, done, total });
  return () => onProgress?.({ stage, done: ++done, total });
}

/** Runs a stage of one step. */
export async function inStage<T>(stage: string, { onProgress }: ProgressOptions, work: () => Promise<T>): Promise<T> {
  const step = startStage(stage, 1, onProgress);
  const result = await work();
  step();
  return result;
}
