import { defineConfig } from 'vitest/config';

const SLOW_SUITES = ['scores', 'integration', 'browser', 'package'];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: SLOW_SUITES.map((name) => `test/${name}/**`),
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      ...SLOW_SUITES.map((name) => ({
        test: {
          name,
          include: [`test/${name}/**/*.test.ts`],
          testTimeout: 600_000,
          hookTimeout: 600_000,
          fileParallelism: false,
        },
      })),
    ],
  },
});
