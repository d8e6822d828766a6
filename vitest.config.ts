import { defineConfig } from 'vitest/config';

const SLOW_SUITES = ['docs', 'scores', 'integration', 'browser', 'firefox', 'package'];

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores is half the machine.
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: SLOW_SUITES.map((name) => `test/${name}/**`),
          // A process for each file would load and warm up the library anew each time.
          isolate: false,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      ...SLOW_SUITES.map((name) => ({
        test: {
          name,
          include: [`test/${name === 'firefox' ? 'browser' : name}/**/*.test.ts`],
          provide: { project: name },
          testTimeout: 600_000,
          hookTimeout: 600_000,
          fileParallelism: false,
          globalSetup: name === 'package' ? 'test/package/setup.ts' : [],
        },
      })),
    ],
  },
});
