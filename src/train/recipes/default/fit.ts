import type { Random } from '../../../base/random.js';
import type { LearningNetwork } from '../../../core/network-training.js';
import type { Lesson } from './lessons.js';

export interface Schedule {
  epochs: number;
  batchSize: number;
  /** The highest learning rates. Each rises quickly, then falls in a line to 0. */
  weightRate: number;
  vectorRate: number;
  ngramRate: number;
}

const WARM_UP_SHARE = 0.03;

/** Trains the network on the lessons. `onEpoch` is called after each pass, of which the last may be partial. */
export function fitNetwork(
  network: LearningNetwork,
  lessons: readonly Lesson[],
  schedule: Schedule,
  random: Random,
  onEpoch?: () => void,
): void {
  const { words } = network;
  const order = Int32Array.from(lessons.keys());
  const total = Math.ceil(schedule.epochs * lessons.length);
  for (let done = 0; done < total;) {
    const pace = Math.min((done + schedule.batchSize) / (WARM_UP_SHARE * total), 1 - done / total);
    const batchEnd = Math.min(done + schedule.batchSize, total);
    for (let room = words.length; done < batchEnd; done++) {
      if (done % lessons.length === 0) random.shuffle(order);
      const { rows, aim } = lessons[order[done % lessons.length]];
      room -= rows.length;
      if (room < 0) break;
      for (let index = 0; index < rows.length; index++) words[index] = rows[index];
      network.learn(rows.length, aim, pace * schedule.ngramRate);
      if ((done + 1) % lessons.length === 0 || done + 1 === total) onEpoch?.();
    }
    network.step(pace * schedule.weightRate, pace * schedule.vectorRate);
  }
}
